import { bell, type Instrument, type Note, pad, piano, synthesise } from "./synthesiser.js";

/** Twice through four chords: a bass note, a pad, and an arpeggio of the chord's notes in the order of `figure`. */
function song(chords: number[][], figure: number[], instrument: Instrument, beat: number): Uint8Array {
  const bar = figure.length * beat;
  const notes = [...chords, ...chords].flatMap((chord, index): Note[] => {
    const start = index * bar;
    return [
      { instrument: piano, pitch: chord[0] - 12, start, length: bar * 1.5, level: 0.9 },
      ...chord.map((pitch) => ({ instrument: pad, pitch, start, length: bar * 1.1, level: 0.08 })),
      ...figure.map((step, count) => {
        return { instrument, pitch: chord[step] + 12, start: start + count * beat, length: 1.4, level: 0.45 };
      }),
    ];
  });
  return synthesise(notes, 2 * chords.length * bar);
}

// Both songs keep to the notes of C major, so that they agree while they overlap.
const C = [48, 55, 59, 64];
const D_MINOR = [50, 57, 60, 65];
const F = [53, 57, 60, 64];
const G = [55, 59, 62, 64];
const A_MINOR = [57, 60, 64, 67];

export default function (): Record<string, Uint8Array> {
  return {
    "music/one.wav": song([C, A_MINOR, F, G], [0, 1, 2, 3, 2, 1, 3, 2], piano, 0.3),
    "music/two.wav": song([A_MINOR, F, D_MINOR, G], [0, 2, 3, 1, 3, 2], bell, 0.4),
  };
}
