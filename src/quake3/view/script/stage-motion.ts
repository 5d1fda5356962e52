// What a stage's `tcMod`s and waves come to at a moment. It is the same for every vertex, so it is worked out here, and scripts
// that differ only in these share a program.
import { MathUtils } from "three";
import type { CoordChange, StageSpec, Wave } from "../../formats/shader-spec.js";
import type { Writer } from "./parameters.js";

/**
 * A texture coordinate is a sum of terms, with a weight for each: the three numbers of its source, 1, and the sine and
 * cosine of the two angles that `tcMod turb` ripples by. Any chain of `tcMod`s only changes the weights.
 */
const [ONE, RIPPLE_S, RIPPLE_T, TERMS] = [3, 4, 6, 8];
const TURN = 2 * Math.PI;

/** The weights of s, and then those of t. */
const weights = new Float64Array(TERMS * 2);

export function isStill(change: CoordChange): boolean {
  return change.type === "scale" || change.type === "transform";
}

/** Writes four vectors: two of weights for s, and two for t. */
export function coordsWriter({ coords, coordChanges }: StageSpec): Writer {
  const first = new Float64Array(TERMS * 2);
  first.set(coords.type === "vector" ? coords.s : [1, 0], 0);
  first.set(coords.type === "vector" ? coords.t : [0, 1], TERMS);
  return (time, floats, at) => {
    weights.set(first);
    for (let index = 0; index < coordChanges.length; index++) applyChange(coordChanges[index], time);
    floats.set(weights, at);
  };
}

/** Writes one vector: a stage's colour and alpha, where those are a constant or a wave. */
export function tintWriter({ color, alpha }: StageSpec): Writer {
  return (time, floats, at) => {
    const grey = color.type === "wave" ? waveAt(color.wave, time) : 1;
    for (let channel = 0; channel < 3; channel++) {
      floats[at + channel] = color.type === "constant" ? color.color[channel] : grey;
    }
    const opacity = alpha.type === "wave" ? waveAt(alpha.wave, time) : 1;
    floats[at + 3] = alpha.type === "constant" ? alpha.alpha : opacity;
  };
}

function applyChange(change: CoordChange, time: number): void {
  switch (change.type) {
    case "scroll":
      return shift(fraction(time * change.s), fraction(time * change.t));
    case "scale":
      return multiply(change.s, 0, 0, change.t);
    case "transform":
      multiply(change.matrix[0], change.matrix[1], change.matrix[2], change.matrix[3]);
      return shift(change.offset[0], change.offset[1]);
    case "rotate": {
      const angle = fraction((time * change.degreesPerSecond) / 360) * TURN;
      return turnAboutMiddle(Math.cos(angle), Math.sin(angle));
    }
    case "stretch": {
      const size = waveAt(change.wave, time);
      return turnAboutMiddle(1 / (Math.abs(size) < 1e-4 ? 1e-4 : size), 0);
    }
    default: {
      const { amplitude, phase, frequency } = change.wave;
      const angle = fraction(phase + time * frequency) * TURN;
      // The sine of a sum of two angles.
      weights[RIPPLE_S] += amplitude * Math.cos(angle);
      weights[RIPPLE_S + 1] += amplitude * Math.sin(angle);
      weights[TERMS + RIPPLE_T] += amplitude * Math.cos(angle);
      weights[TERMS + RIPPLE_T + 1] += amplitude * Math.sin(angle);
    }
  }
}

function shift(s: number, t: number): void {
  weights[ONE] += s;
  weights[TERMS + ONE] += t;
}

/** By a matrix, given column by column. */
function multiply(sToS: number, sToT: number, tToS: number, tToT: number): void {
  for (let term = 0; term < TERMS; term++) {
    const s = weights[term];
    const t = weights[TERMS + term];
    weights[term] = s * sToS + t * tToS;
    weights[TERMS + term] = s * sToT + t * tToT;
  }
}

/** The cosine and the sine may carry a scale. */
function turnAboutMiddle(cosine: number, sine: number): void {
  shift(-0.5, -0.5);
  multiply(cosine, -sine, sine, cosine);
  shift(0.5, 0.5);
}

/** As the functions of `SCRIPT_FUNCTIONS` do for deforms. */
function waveAt({ form, base, amplitude, phase, frequency }: Wave, time: number): number {
  return base + amplitude * FORMS[form](phase + time * frequency);
}

const FORMS: Record<Wave["form"], (cycles: number) => number> = {
  sin: (cycles) => Math.sin(cycles * TURN),
  triangle: (cycles) => 1 - 4 * Math.abs(fraction(cycles + 0.25) - 0.5),
  square: (cycles) => (fraction(cycles) < 0.5 ? 1 : -1),
  sawtooth: fraction,
  inversesawtooth: (cycles) => 1 - fraction(cycles),
  noise: (cycles) => MathUtils.lerp(scatter(Math.floor(cycles)), scatter(Math.floor(cycles) + 1), fraction(cycles)),
};

/** A number from -1 to 1 that seems unrelated to that of the next whole number. */
function scatter(whole: number): number {
  return fraction(Math.sin(whole * 12.9898 + 39.1) * 43758.5453) * 2 - 1;
}

function fraction(value: number): number {
  return value - Math.floor(value);
}
