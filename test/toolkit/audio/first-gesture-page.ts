import { createGame, State } from "guff";
import { createRecorder, levelOf } from "./recorder.js";
import { tone } from "./tones.js";

// It reports through the console, because Playwright's way of asking a page counts as a gesture.
const files = {
  "early.wav": tone(300, 20, 16_000),
  "music.wav": tone(600, 20, 16_000),
  "key.wav": tone(900, 20, 16_000),
};
const canvas = document.querySelector("canvas");
const game = await createGame({ canvas, states: { play: State }, files: [files] });
await game.start();
const { assets } = game.state;
const [early, key] = await Promise.all([assets.sound("early.wav"), assets.sound("key.wav")]);
const music = (await assets.music("music.wav")).play();
const pressed = new Promise((resolve) => window.addEventListener("keydown", () => resolve(key.play()), { once: true }));
console.info(JSON.stringify({ locked: game.audio.locked, dropped: early.play().ended, musicTime: music.time }));

await pressed;
const record = await createRecorder(game.audio.output);
while (music.time < 0.2) await record(0.05);
const { left, rate } = await record(0.2);
const heard = [300, 600, 900].filter((hertz) => levelOf(left, hertz, rate) > 0.1);
console.info(JSON.stringify({ locked: game.audio.locked, heard }));
