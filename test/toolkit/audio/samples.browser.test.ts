import { createGame, State } from "guff";
import { Object3D, Vector3 } from "three";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { loadClip } from "../../../src/toolkit/audio/clip.js";
import { createRecorder, largestStep, levelOf, peakOf } from "./recorder.js";
import { tone, withLeadingChunk } from "./tones.js";

const FIXTURES = `${location.origin}/test/fixtures/audio/`;
const FILES = {
  "tone.wav": tone(440, 0.25),
  "slow.wav": tone(440, 0.25, 6000),
  "long.wav": tone(440, 30, 8000),
  "odd.wav": withLeadingChunk(tone(440, 5, 8000)),
  "a.wav": tone(440, 2),
  "b.wav": tone(1000, 2),
};
const PATIENT = { timeout: 20_000, interval: 10 };

async function startSilent(options = {}) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = "width: 16px; height: 16px";
  const states = { play: State, other: State };
  const game = await createGame({ canvas, states, files: [FIXTURES, FILES], ...options });
  onTestFinished(() => {
    game.dispose();
    canvas.remove();
  });
  await game.start();
  return { game, canvas, state: game.state, assets: game.state.assets };
}

async function start(options) {
  const { game, ...rest } = await startSilent(options);
  const { output } = game.audio;
  if (game.audio.locked) await userEvent.keyboard("x");
  await vi.waitFor(() => expect(output.context.state).toBe("running"), PATIENT);
  const record = await createRecorder(output);
  const level = async (hertz = 440, side = "left") => {
    const heard = await record(0.05);
    return levelOf(heard[side], hertz, heard.rate);
  };
  // A stream may start late, and stutter on a busy machine.
  const hears = (amount, hertz, side) => expect.poll(() => level(hertz, side), PATIENT).toBeCloseTo(amount, 2);
  const silence = () => expect.poll(async () => peakOf((await record(0.05)).left), PATIENT).toBe(0);
  return { game, ...rest, record, level, hears, silence, context: output.context };
}

describe("sounds", () => {
  test("there is no AudioContext until audio is used, and none after the game", async () => {
    const made = vi.spyOn(window, "AudioContext");
    const { game } = await startSilent();
    game.audio.volume.master = 0.5;
    expect(made).not.toHaveBeenCalled();
    made.mockRestore();
    const { context } = game.audio.output;
    game.dispose();
    await expect.poll(() => context.state, PATIENT).toBe("closed");
  });

  test("every format loops at its pitch and level, without a seam", async () => {
    const { assets, record } = await start();
    for (const path of ["tone.wav", "slow.wav", "tone.ogg", "opus.ogg", "tone.mp3", "bare.mp3"]) {
      using sound = await assets.sound(path);
      sound.play({ loop: true });
      const { left, rate } = await record(0.3);
      // Without a header the ends are only found roughly, so this asks that no cycle be missing.
      const cycles = Array.from({ length: 100 }, (_, index) => peakOf(left.slice(index * 110, (index + 1) * 110)));
      expect.soft(Math.min(...cycles), path).toBeGreaterThan(0.4);
      if (path === "bare.mp3") continue;
      expect.soft(levelOf(left, 440, rate), path).toBeCloseTo(0.5, 1);
      // The tone itself moves by up to 0.03 a sample, and a gap would make that 0.5. MP3 adds noise of 0.1 at its ends.
      expect.soft(largestStep(left), path).toBeLessThan(path === "tone.mp3" ? 0.15 : 0.1);
    }
  });

  test.each(["tone.ogg", "tone.mp3"])("%s decodes to as many samples as went in", async (path) => {
    const bytes = new Uint8Array(await (await fetch(FIXTURES + path)).arrayBuffer());
    expect((await loadClip(bytes, path, false)).buffer).toHaveLength(11_025);
  });

  test("volumes start from the config and multiply; rate changes the pitch", async () => {
    const { game, assets, level } = await start({ config: { volume: { master: 0.5 } } });
    const sound = await assets.sound("tone.wav");
    const effect = sound.play({ loop: true, volume: 0.8 });
    sound.play({ loop: true, rate: 2, bus: "music" });
    expect(await level()).toBeCloseTo(0.2, 2);
    Object.assign(game.audio.volume, { master: 1, music: 0.2, effects: 0.5 });
    effect.volume = 0.6;
    expect(await level()).toBeCloseTo(0.15, 2);
    expect(await level(880)).toBeCloseTo(0.1, 2);
  });

  test("a sound is heard from where it is, as it and the camera move", async () => {
    const { state, assets, hears, level } = await start();
    const sound = await assets.sound("tone.wav");
    const source = new Object3D();
    state.scene.add(new Object3D().translateX(2).add(source));
    sound.play({ loop: true, at: source });
    expect(await level(440, "left")).toBeCloseTo(0, 2);
    await hears(0.5, 440, "right");
    source.position.x = 6;
    await hears(0.125, 440, "right");
    state.camera.rotateY(Math.PI).position.x = 4;
    await hears(0.25, 440, "left");

    sound.stop();
    const scratch = new Vector3(4, 0, 1);
    sound.play({ loop: true, at: scratch });
    scratch.x = 100;
    await hears(0.5 * Math.SQRT1_2, 440, "right");
  });

  test("while locked, one-shots are dropped and the rest wait for a gesture", async () => {
    const { game, assets, context, hears } = await start();
    const [sound, music] = await Promise.all([assets.sound("tone.wav"), assets.music("long.wav")]);
    const long = await assets.sound("long.wav");
    await context.suspend();
    await expect.poll(() => game.audio.locked, PATIENT).toBe(true);
    expect(sound.play().ended).toBe(true);
    sound.play({ loop: true, rate: 2 });
    expect(music.play().ended).toBe(false);

    window.addEventListener("keydown", () => long.play({ rate: 0.5 }), { once: true });
    await userEvent.keyboard("x");
    for (const hertz of [220, 440, 880]) await hears(0.5, hertz);
  });

  test("a file that the browser cannot decode is refused", async () => {
    const ogg = new Uint8Array(await (await fetch(`${FIXTURES}tone.ogg`)).arrayBuffer());
    const onError = vi.fn();
    const { assets, hears } = await start({ files: [{ ...FILES, "bad.ogg": ogg.fill(7, 100, 2000) }], onError });
    await expect(assets.sound("bad.ogg")).rejects.toMatchObject({ code: "bad-sound" });
    (await assets.playlist(["bad.ogg", "long.wav"], { crossfade: 0 })).play();
    await hears(0.5);
    expect(onError.mock.calls).toMatchObject([[{ code: "music-failed" }]]);
  });
});

describe("states", () => {
  test.each(["sound", "music"])("a covered state's %s holds its place, and ends with the state", async (kind) => {
    const { state, assets, hears, silence, record } = await start();
    const connect = vi.spyOn(AudioNode.prototype, "connect");
    const disconnect = vi.spyOn(AudioNode.prototype, "disconnect");
    onTestFinished(() => vi.restoreAllMocks());
    const playback = (await assets[kind]("long.wav")).play();
    await hears(0.5);
    await expect.poll(() => playback.time, PATIENT).toBeGreaterThan(0.2);

    state.parent.pushState("other");
    await silence();
    const { time } = playback;
    expect(time).toBeGreaterThan(0.1);
    await record(0.1);
    expect(playback.time).toBeCloseTo(time, 2);

    state.parent.popState();
    await hears(0.5);
    expect(playback.time).toBeGreaterThan(time);

    state.parent.changeState("other");
    await playback.finished;
    await silence();
    expect(connect.mock.contexts.filter((node) => !disconnect.mock.contexts.includes(node))).toEqual([]);
  });

  test("a paused sound goes on from the sample where it stopped", async () => {
    // A slow cosine: each level tells the time.
    const { assets, record } = await start({ files: [{ "slope.wav": tone(0.05, 10, 8000) }] });
    const playback = (await assets.sound("slope.wav")).play();
    await record(0.2);
    playback.pause();
    const { time } = playback;
    const recording = record(0.5, 0.03);
    await record(0.2);
    const resumed = record(0.2, 0);
    playback.resume();
    const { left } = await resumed;
    expect((await recording).left[0]).toBe(0);
    expect(left.find((sample) => sample > 0)).toBeCloseTo(0.5 * Math.cos(2 * Math.PI * 0.05 * time), 3);
  });
});

describe("music", () => {
  test("it streams from a server or from memory, and is never decoded whole", async () => {
    const { assets, hears, silence } = await start();
    const decode = vi.spyOn(BaseAudioContext.prototype, "decodeAudioData");
    for (const path of ["tone.ogg", "odd.wav"]) {
      const music = await assets.music(path);
      const playback = music.play();
      await hears(0.5);
      music.stop({ fade: 0.1 });
      await playback.finished;
      await silence();
    }
    expect(decode).not.toHaveBeenCalled();
    decode.mockRestore();
  });

  test("a playlist crossfades at constant power, and ends", async () => {
    const { assets, record } = await start();
    const playlist = await assets.playlist(["a.wav", "b.wav"], { crossfade: 1, loop: false });
    const playback = playlist.play();
    await expect.poll(() => playback.time, PATIENT).toBeGreaterThan(0);
    const { left, rate } = await record(2.4, 0);
    const windows = Array.from({ length: Math.floor(left.length / 2048) }, (_, index) => {
      const samples = left.slice(index * 2048, (index + 1) * 2048);
      return [levelOf(samples, 440, rate), levelOf(samples, 1000, rate)];
    });
    const mixed = windows.filter((levels) => Math.min(...levels) > 0.1);
    const powers = mixed.map((levels) => Math.hypot(...levels)).toSorted((first, second) => first - second);
    expect(mixed.length).toBeGreaterThan(3);
    expect(mixed[0][0]).toBeGreaterThan(mixed.at(-1)[0]);
    expect(mixed[0][1]).toBeLessThan(mixed.at(-1)[1]);
    expect(powers[powers.length >> 1]).toBeCloseTo(0.5, 1);
    await playback.finished;
    expect(playlist.playing).toBe(false);
  });

  test("next fades to the next track and wraps round", async () => {
    const { assets, hears } = await start({ files: [{ ...FILES, "high.wav": tone(1000, 30, 22_050) }] });
    const playlist = await assets.playlist(["long.wav", "high.wav"], { crossfade: 0.1 });
    playlist.play();
    await hears(0.5);
    playlist.next();
    await hears(0.5, 1000);
    await hears(0);
    playlist.next();
    expect(playlist.current).toBe("long.wav");
    await hears(0.5);
  });
});
