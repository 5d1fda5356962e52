import type { Triple } from "./bsp.js";

/** The three numbers that start at `offset`. */
export function tripleFrom(numbers: ArrayLike<number>, offset: number): Triple {
  return [numbers[offset], numbers[offset + 1], numbers[offset + 2]];
}

/** One of a list of triples that lie end to end. */
export function tripleAt(numbers: ArrayLike<number>, index: number): Triple {
  return tripleFrom(numbers, index * 3);
}

export function add(a: Triple, b: Triple): Triple {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Triple, b: Triple): Triple {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(a: Triple, factor: number): Triple {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

export function midpoint(a: Triple, b: Triple): Triple {
  return scale(add(a, b), 0.5);
}

export function dot(a: Triple, b: Triple): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Triple, b: Triple): Triple {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(a: Triple): number {
  return Math.sqrt(dot(a, a));
}

/** A zero vector stays zero. */
export function normalize(a: Triple): Triple {
  return scale(a, 1 / (length(a) || 1));
}
