import { writeWav } from "./wav.js";

const RATE = 22_050;

/** Gives a note's sample at a time after it began. `phase` is in radians, and `length` is the note's in seconds. */
export type Instrument = (phase: number, time: number, length: number) => number;

export interface Note {
  instrument: Instrument;
  /** A MIDI number: 60 is middle C. */
  pitch: number;
  start: number;
  length: number;
  level?: number;
}

/** An electric piano, whose bright attack mellows as it dies away. */
export const piano: Instrument = (phase, time, length) =>
  Math.sin(phase + 1.2 * Math.exp(-5 * time) * Math.sin(phase)) * pluck(time, length);

export const bell: Instrument = (phase, time, length) =>
  (Math.sin(phase) + 0.3 * Math.exp(-6 * time) * Math.sin(4 * phase)) * pluck(time, length);

/** Two slightly detuned voices that swell and ebb. */
export const pad: Instrument = (phase, time, length) =>
  (Math.sin(phase * 0.998) + Math.sin(phase * 1.002) + 0.3 * Math.sin(2 * phase)) * Math.sin((Math.PI * time) / length);

function pluck(time: number, length: number): number {
  return Math.min(time / 0.005, 1) * (1 - time / length) ** 3;
}

/** Mixes notes into a WAV file. What rings past the end wraps round to the start, so the file loops without a seam. */
export function synthesise(notes: readonly Note[], seconds: number): Uint8Array {
  const samples = new Float32Array(Math.round(seconds * RATE));
  for (const { instrument, pitch, start, length, level = 1 } of notes) {
    const radiansPerSecond = 2 * Math.PI * 440 * 2 ** ((pitch - 69) / 12);
    const first = Math.round(start * RATE);
    for (let index = 0; index < length * RATE; index++) {
      const time = index / RATE;
      samples[(first + index) % samples.length] += level * instrument(radiansPerSecond * time, time, length);
    }
  }
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const levelled = samples.map((sample) => (0.5 * sample) / peak);
  return writeWav(levelled, RATE);
}
