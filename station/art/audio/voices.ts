import { Random } from "guff";
import { SAMPLE_RATE, type Voice } from "./track.js";

const TURN = 2 * Math.PI;

/** The pitch of a MIDI note, in hertz. */
export function hertz(note: number): number {
  return 440 * 2 ** ((note - 69) / 12);
}

/** Dies away, to about a third in `seconds`. */
export function fading(seconds: number, voice: Voice): Voice {
  return (time) => voice(time) * Math.exp(-time / seconds);
}

/** Rises from silence and returns to it in `seconds`. */
export function swelling(seconds: number, voice: Voice): Voice {
  return (time) => voice(time) * Math.sin((Math.PI * time) / seconds);
}

/** A tone that slides from one pitch towards another. `edge` roughens it. */
export function sweep(from: number, to: number, seconds: number, edge = 0): Voice {
  return (time) => {
    const phase = TURN * (to * time + (from - to) * seconds * (1 - Math.exp(-time / seconds)));
    return Math.sin(phase + edge * Math.sin(phase));
  };
}

/** Noise in a band about a pitch, which should stay under a sixth of the sample rate. */
export function hiss(seed: string, pitch: number, width = 1): Voice {
  const random = new Random(seed);
  const rate = 2 * Math.sin((Math.PI * pitch) / SAMPLE_RATE);
  let low = 0;
  let band = 0;
  return () => {
    low += rate * band;
    band += rate * (random.float(-1, 1) - low - width * band);
    return band * Math.sqrt(width / rate);
  };
}

/** Struck metal, whose overtones are out of tune with each other. */
export function clang(pitch: number, seconds: number): Voice {
  const overtones = [1, 1.59, 2.14, 2.92, 4.06, 5.4];
  return (time) =>
    overtones.reduce((sum, ratio) => {
      return sum + (Math.sin(TURN * pitch * ratio * time) * Math.exp((-time * ratio) / seconds)) / (1 + ratio);
    }, 0);
}

export function thump(pitch: number): Voice {
  return fading(0.07, sweep(pitch * 2.5, pitch, 0.025));
}

export function bell(note: number, seconds: number): Voice {
  const speed = TURN * hertz(note);
  return fading(seconds, (time) => Math.sin(speed * time + 1.2 * Math.exp(-7 * time) * Math.sin(3 * speed * time)));
}

export function bass(note: number, seconds: number): Voice {
  const speed = TURN * hertz(note);
  return fading(seconds, (time) => Math.sin(speed * time + (0.7 + 2 * Math.exp(-12 * time)) * Math.sin(speed * time)));
}

/** Two soft tones, a little apart in pitch. */
export function pad(note: number, seconds: number): Voice {
  const speed = TURN * hertz(note);
  const reed = (phase: number) => Math.sin(phase + 0.8 * Math.sin(phase));
  return swelling(seconds, (time) => reed(0.998 * speed * time) + 0.7 * reed(1.002 * speed * time));
}
