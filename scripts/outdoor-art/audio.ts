// Makes the outdoor starter's sounds and music afresh: `npx tsx scripts/outdoor-art/audio.ts`.
import { writeFile } from "node:fs/promises";
import { toOgg, toWav } from "../../station/art/audio/index.js";
import { Track } from "../../station/art/audio/track.js";
import { bass, bell, clang, fading, hiss, pad, swelling, sweep, thump } from "../../station/art/audio/voices.js";

const ASSETS = new URL("../../starters/outdoor/assets/", import.meta.url);
const BEAT = 0.5;

function chime(notes: number[], ring: number): Track {
  const track = new Track(notes.length * 0.1 + 4 * ring);
  for (const [index, note] of notes.entries()) track.play(index * 0.1, 4 * ring, 1, bell(note, ring));
  return track.normalize(0.55);
}

function mumble(): Track {
  const track = new Track(0.6);
  for (const [index, pitch] of [170, 210, 150, 185].entries()) {
    track.play(index * 0.13, 0.13, 1, swelling(0.13, sweep(pitch, pitch * 0.8, 0.1, 1.2)));
  }
  return track.normalize(0.3);
}

/** A slow waltz in G, over surf and birds. `delay` differs between the ears. */
function music(delay: number): Track {
  const roots = [43, 43, 48, 48, 40, 40, 50, 50, 43, 47, 48, 43, 45, 50, 43, 43];
  // Three beats to a bar; 0 rests.
  const tune = [
    [71, 0, 74, 79, 0, 0, 76, 0, 74, 72, 0, 0],
    [71, 0, 67, 64, 0, 67, 69, 0, 0, 0, 0, 0],
    [71, 0, 74, 78, 0, 74, 76, 79, 76, 74, 0, 0],
    [72, 0, 71, 69, 0, 66, 67, 0, 0, 0, 0, 0],
  ].flat();
  const track = new Track(tune.length * BEAT);
  for (const [index, note] of tune.entries()) {
    const root = roots[Math.floor(index / 3)];
    if (note > 0) track.play(index * BEAT, 2, 0.13, bell(note, 0.5));
    track.play(index * BEAT, 1.4, 0.12, bass(root + [0, 7, 12][index % 3], 0.4));
    if (index % 3 === 0) track.play(index * BEAT, 4 * BEAT, 0.03, pad(root + 19, 4 * BEAT));
  }
  for (const time of [2.2, 2.4, 9.1, 9.25, 9.4, 17.3, 17.5]) {
    track.play(time + delay, 0.1, 0.025, swelling(0.1, sweep(2600, 3900, 0.05)));
  }
  track.echo(delay * BEAT, 0.3, 3);
  for (const time of [0, 6, 12, 18]) track.play(time + delay, 7, 0.04, swelling(7, hiss(`surf ${delay}`, 500, 1.5)));
  return track.normalize(0.5);
}

const sounds = {
  spark: chime([79, 83, 86, 91], 0.15),
  beacon: chime([55, 62, 67, 71, 74, 79, 86], 0.3),
  voice: mumble(),
  step: new Track(0.16).play(0, 0.16, 1, fading(0.04, hiss("grass", 1500))).normalize(0.12),
  knock: new Track(0.25).play(0, 0.2, 1, thump(120)).play(0, 0.1, 0.4, clang(260, 0.03)).normalize(0.6),
  gate: new Track(0.8)
    .play(0, 0.8, 1, swelling(0.8, hiss("gate", 220)))
    .play(0, 0.8, 0.6, clang(98, 0.3))
    .normalize(0.8),
};
for (const [name, track] of Object.entries(sounds))
  await writeFile(new URL(`sounds/${name}.wav`, ASSETS), toWav(track));
await writeFile(new URL("music/island.ogg", ASSETS), await toOgg([music(1), music(1.5)]));
