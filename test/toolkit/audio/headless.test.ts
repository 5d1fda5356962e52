import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { GuffError, State } from "guff";
import { createHeadlessGame } from "guff/node";
import { expect, onTestFinished, test } from "vitest";
import { loadTrack } from "../../../src/toolkit/audio/track.js";
import { probeSound } from "../../../src/toolkit/audio/formats/probe.js";
import { memorySource } from "../../../src/toolkit/files/layer.js";
import { openFiles } from "../../../src/toolkit/files/open-files.js";
import { tone, withLeadingChunk } from "./tones.js";

const FIXTURES = fileURLToPath(new URL("../../fixtures/audio/", import.meta.url));
const WAV = tone(440, 0.25);
const FILES = {
  "tone.wav": WAV,
  "odd.wav": withLeadingChunk(WAV),
  "wav.mp3": WAV,
  "empty.wav": "",
  "cut.wav": WAV.subarray(0, 30),
  "adpcm.wav": WAV.with(20, 2),
  "text.ogg": "This is not a sound.",
  "endless.wav": tone(100, 901, 1000),
};

async function start() {
  const game = await createHeadlessGame({ states: { play: State }, files: [FIXTURES, FILES] });
  onTestFinished(() => game.dispose());
  await game.start();
  return { game, assets: game.state.assets };
}

test.each(["tone.wav", "odd.wav", "wav.mp3", "tone.ogg", "opus.ogg", "TONE.mp3"])("%s is measured", async (path) => {
  const { assets } = await start();
  expect((await assets.sound(path)).duration).toBe(0.25);
  expect((await assets.music(path)).duration).toBe(0.25);
});

test.each([
  ["missing.wav", "file-not-found"],
  ["empty.wav", "bad-sound"],
  ["cut.wav", "bad-sound"],
  ["adpcm.wav", "unsupported-sound"],
  ["text.ogg", "unsupported-sound"],
])("%s is refused as %s", async (path, code) => {
  const { game, assets } = await start();
  const error = { code, message: expect.stringContaining(path) };
  await expect(assets.sound(path)).rejects.toMatchObject(error);
  await expect(assets.playlist(["tone.wav", path])).rejects.toMatchObject(error);
  await expect.poll(() => game.audio.tracks.size).toBe(0);
});

test("what is too long for a sound is still music", async () => {
  const { assets } = await start();
  await expect(assets.sound("endless.wav")).rejects.toMatchObject({ code: "sound-too-long" });
  expect((await assets.music("endless.wav")).duration).toBe(901);
});

test("sounds are inert, shared and released", async () => {
  const { game, assets } = await start();
  const [sound, twin] = await Promise.all([assets.sound("tone.wav"), assets.sound("Tone.WAV")]);
  expect(game.audio.clips.size).toBe(1);
  await sound.play().finished;
  const loop = sound.play({ loop: true });
  expect([sound.playing, twin.playing, game.audio.output]).toEqual([true, false, undefined]);
  game.state.parent.changeState("play");
  await game.step(1);
  expect([loop.ended, game.audio.clips.size, game.audio.voices.size]).toEqual([true, 0, 0]);
});

test("slips are refused", async () => {
  const { game, assets } = await start();
  const sound = await assets.sound("tone.wav");
  const refusal = expect.objectContaining({ code: "bad-argument" });
  for (const options of [{ volume: NaN }, { rate: 0 }, { fade: -1 }, { at: [0, 0, 0] }, { bus: "musik" }]) {
    expect(() => sound.play(options)).toThrow(refusal);
  }
  expect(() => (game.audio.volume.music = "loud")).toThrow(refusal);
  await expect(assets.playlist("tone.wav")).rejects.toEqual(refusal);
  game.audio.volume.master += 0.1;
  expect(game.audio.volume.master).toBe(1);
});

test("a damaged header gives a measure or a GuffError", async () => {
  const fixtures = ["tone.ogg", "opus.ogg", "tone.mp3", "bare.mp3"].map((name) => readFileSync(FIXTURES + name));
  const edits = fc.array(fc.tuple(fc.nat(220), fc.nat(255)), { maxLength: 20 });
  const cuts = fc.oneof(fc.nat(300), fc.constant(Infinity));
  const property = fc.asyncProperty(fc.constantFrom(WAV, ...fixtures), edits, cuts, async (file, changes, cut) => {
    const bytes = Uint8Array.from(file.subarray(0, cut));
    for (const [at, value] of changes) bytes[at] = value;
    const result = await probeSound(memorySource(bytes), "file").catch((error) => error);
    expect(result instanceof GuffError || (result.frames >= 0 && Number.isFinite(result.frames))).toBe(true);
  });
  await fc.assert(property, { seed: 4, numRuns: 1000 });
});

test.each([true, false])("loading music from a server takes only its headers (listed: %s)", async (listed) => {
  const song = tone(440, 20);
  let sent = 0;
  const server = createServer(({ url, method, headers }, response) => {
    if (listed && url === "/guff-files.json") return response.end('["Song.wav"]');
    if (url !== "/Song.wav") return response.writeHead(404).end();
    if (method === "HEAD") return response.end();
    const [first, last] = headers.range.match(/\d+/g).map(Number);
    sent += last + 1 - first;
    response.writeHead(206, { "content-range": `bytes ${first}-${last}/${song.length}` });
    return response.end(song.subarray(first, last + 1));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const folder = `http://127.0.0.1:${server.address().port}/`;
  using files = await openFiles([folder]);

  const track = await loadTrack(files, "Song.wav", false, new AbortController().signal);
  expect(track).toMatchObject({ url: `${folder}Song.wav`, duration: 20 });
  expect(sent).toBeLessThan(1000);
  await files.mount([{ "song.wav": WAV }]);
  expect(await files.url("Song.wav")).toBeUndefined();
});
