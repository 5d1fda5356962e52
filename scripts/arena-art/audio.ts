import { toOgg, toWav } from "../../station/art/audio/index.js";
import type { Stereo } from "../../station/art/audio/music.js";
import { Track } from "../../station/art/audio/track.js";
import { bass, bell, clang, fading, hiss, pad, swelling, sweep, thump } from "../../station/art/audio/voices.js";

function zap(pitch: number, edge: number): Track {
  return new Track(0.3)
    .play(0, 0.3, 0.8, fading(0.06, sweep(pitch, pitch / 8, 0.04, edge)))
    .play(0, 0.15, 0.5, fading(0.03, hiss("zap", 2600)))
    .play(0, 0.25, 0.7, thump(70));
}

function chime(notes: number[], gap: number, ring: number): Track {
  const track = new Track(notes.length * gap + 4 * ring);
  for (const [index, note] of notes.entries()) track.play(index * gap, 4 * ring, 1, bell(note, ring));
  return track;
}

function sounds(): Record<string, Track> {
  return {
    blaster: zap(2300, 0.8).normalize(0.5),
    bolt: zap(700, 3).normalize(0.6),
    launch: new Track(0.5)
      .play(0, 0.4, 1, thump(52))
      .play(0, 0.5, 0.6, fading(0.15, hiss("launch", 900)))
      .normalize(0.8),
    boom: new Track(1.3)
      .play(0, 1.3, 1, fading(0.3, hiss("rumble", 140, 1.4)))
      .play(0, 0.6, 0.7, fading(0.09, hiss("crack", 1400, 1.5)))
      .play(0, 1, 1, fading(0.25, sweep(130, 34, 0.08)))
      .normalize(0.9),
    shatter: new Track(0.7)
      .play(0, 0.7, 1, clang(310, 0.2))
      .play(0, 0.4, 0.8, fading(0.08, hiss("shatter", 2800)))
      .play(0.12, 0.4, 0.5, clang(740, 0.1))
      .normalize(0.7),
    clank: new Track(0.3).play(0, 0.3, 1, clang(170, 0.1)).play(0, 0.2, 0.8, thump(75)).normalize(0.6),
    alert: new Track(0.5).play(0, 0.5, 1, swelling(0.5, sweep(110, 330, 0.15, 3))).normalize(0.45),
    hurt: new Track(0.3)
      .play(0, 0.25, 1, thump(55))
      .play(0, 0.3, 0.7, fading(0.08, sweep(220, 70, 0.15, 1.5)))
      .normalize(0.7),
    step: new Track(0.14)
      .play(0, 0.14, 1, fading(0.03, hiss("sand", 800)))
      .play(0, 0.14, 0.6, thump(85))
      .normalize(0.2),
    pickup: chime([74, 78, 81], 0.06, 0.09).normalize(0.5),
    gate: new Track(1.5)
      .play(0, 1.5, 0.8, swelling(1.5, hiss("stone", 170)))
      .play(0, 1.4, 0.8, clang(73, 0.7))
      .normalize(0.8),
    win: chime([62, 66, 69, 74, 78, 86], 0.12, 0.25).normalize(0.6),
  };
}

/** Drums and a plucked tune over a drone, in the Phrygian dominant scale of D. */
function music(): Stereo {
  const eighth = 30 / 112;
  const roots = [38, 38, 39, 38, 43, 39, 36, 38];
  // A bar to a row, and an eighth to an entry; 0 rests.
  const tune = [
    [62, 0, 63, 66, 0, 67, 69, 0],
    [70, 69, 67, 66, 0, 0, 62, 0],
    [63, 0, 67, 70, 0, 69, 67, 0],
    [66, 67, 66, 63, 62, 0, 0, 0],
    [67, 0, 70, 74, 0, 72, 70, 0],
    [75, 74, 72, 70, 0, 0, 67, 0],
    [72, 0, 70, 69, 67, 0, 63, 66],
    [62, 0, 0, 69, 62, 0, 0, 0],
  ].flat();
  const ear = (delay: number): Track => {
    const track = new Track(tune.length * eighth);
    for (const [index, note] of tune.entries()) if (note > 0) track.play(index * eighth, 1, 0.2, bass(note, 0.22));
    track.echo(delay * eighth, 0.35, 3);
    for (const index of tune.keys()) {
      const [time, beat, root] = [index * eighth, index % 8, roots[Math.floor(index / 8)]];
      if (beat === 0) for (const step of [12, 19]) track.play(time, 10 * eighth, 0.05, pad(root + step, 10 * eighth));
      if ([0, 3, 4].includes(beat)) track.play(time, 0.4, 0.5, thump(54)).play(time, 0.5, 0.22, bass(root, 0.2));
      if ([2, 6].includes(beat)) track.play(time, 0.2, 0.25, clang(420, 0.05));
      for (const half of [0, 0.5]) {
        track.play(time + half * eighth, 0.08, 0.05 - 0.05 * half, fading(0.02, hiss(`shake ${index}`, 3400, 0.6)));
      }
    }
    return track.normalize(0.6);
  };
  return [ear(1.5), ear(2)];
}

export async function audio(): Promise<Record<string, Uint8Array>> {
  const files = Object.entries(sounds()).map(([name, track]) => [`sounds/${name}.wav`, toWav(track)]);
  return { ...Object.fromEntries(files), "music/battle.ogg": await toOgg(music()) };
}
