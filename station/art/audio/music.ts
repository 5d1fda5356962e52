import { Track } from "./track.js";
import { bass, bell, clang, fading, hiss, pad, thump } from "./voices.js";

/** MIDI notes, the bass first. Both pieces are in D minor, as the game's chimes are in D. */
const CHORDS = {
  Dm: [38, 57, 62, 65, 69],
  Bb: [34, 58, 62, 65, 69],
  F: [41, 57, 60, 65, 67],
  C: [36, 55, 60, 64, 67],
  Gm: [43, 58, 62, 67, 69],
  Am: [33, 57, 60, 64, 69],
};

export type Stereo = readonly [left: Track, right: Track];

/** Gives each ear its own echoes, which makes a hall of one channel. */
function inHall(dry: Track, wet: () => Track, beat: number): Stereo {
  const ear = (delay: number, wall: number) => {
    const track = wet().echo(delay, 0.4, 4).echo(wall, 0.35, 4);
    track.samples.set(track.samples.map((sample, index) => sample + dry.samples[index]));
    return track.normalize(0.6);
  };
  return [ear(0.75 * beat, 0.083), ear(0.5 * beat, 0.107)];
}

function holdChords(track: Track, chords: number[][], seconds: number, volume: number): Track {
  for (const [index, [, ...notes]] of chords.entries()) {
    for (const note of notes) track.play(index * seconds, 1.4 * seconds, volume, pad(note, 1.4 * seconds));
  }
  return track;
}

/** Slow bells, for the menu and the ending. */
export function theme(): Stereo {
  const beat = 60 / 66;
  const bar = 4 * beat;
  const { Dm, Bb, F, C, Gm, Am } = CHORDS;
  const chords = [Dm, Bb, F, C, Gm, Dm, Bb, Am];
  // One entry for each beat; 0 rests.
  const melody = [
    [74, 0, 77, 76],
    [74, 0, 0, 69],
    [72, 0, 77, 79],
    [76, 0, 0, 0],
    [79, 0, 82, 81],
    [77, 0, 74, 0],
    [77, 76, 74, 0],
    [76, 0, 72, 0],
  ].flat();

  const dry = holdChords(new Track(chords.length * bar), chords, bar, 0.06);
  for (const [index, [root]] of chords.entries()) dry.play(index * bar, bar, 0.3, bass(root, 1.3));

  const bells = () => {
    const track = new Track(chords.length * bar);
    for (const [index, note] of melody.entries()) {
      if (note > 0) track.play(index * beat, 3, 0.28, bell(note, 0.7));
    }
    for (let half = 0; half < chords.length * 8; half++) {
      const note = chords[Math.floor(half / 8)][[1, 2, 3, 4, 3, 2, 3, 2][half % 8]];
      track.play((half * beat) / 2, 1.2, 0.08, bell(note, 0.3));
    }
    return track;
  };
  return inHall(dry, bells, beat);
}

/** A machine's pulse, for the levels. Bells join in its second half. */
export function station(): Stereo {
  const beat = 60 / 92;
  const { Dm, Bb, C, Gm, Am } = CHORDS;
  const chords = [Dm, Dm, Bb, C, Dm, Bb, Gm, Am];
  const halves = chords.length * 16;
  const seconds = (halves * beat) / 2;
  const chordAt = (half: number) => chords[Math.floor(half / 16)];

  const dry = holdChords(new Track(seconds), chords, 8 * beat, 0.045);
  for (let half = 0; half < halves; half++) {
    const time = (half * beat) / 2;
    const accent = [0, 3, 6].includes(half % 8);
    dry.play(time, beat / 2, accent ? 0.32 : 0.14, bass(chordAt(half)[0] + (half % 8 === 7 ? 12 : 0), 0.16));
    if (half % 4 === 0) dry.play(time, 0.35, 0.4, thump(48));
    dry.play(time, 0.1, half % 2 === 1 ? 0.07 : 0.03, fading(0.02, hiss(`tick ${half}`, 3500, 0.6)));
  }

  const bells = () => {
    const track = new Track(seconds);
    for (let half = 0; half < halves; half++) {
      const time = (half * beat) / 2;
      if (half % 16 === 12) track.play(time, 1.5, 0.16, clang(294, 0.45));
      const step = (half < halves / 2 ? [4, 0, 0, 2, 0, 0, 0, 0] : [4, 0, 3, 2, 0, 3, 1, 0])[half % 8];
      if (step > 0) track.play(time, 1.2, 0.12, bell(chordAt(half)[step] + 12, 0.25));
    }
    return track;
  };
  return inHall(dry, bells, beat);
}
