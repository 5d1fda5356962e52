/** Zeroed numbers that worker threads can read without a copy. */
export function sharedFloats(length: number): Float32Array {
  return new Float32Array(new SharedArrayBuffer(length * 4));
}

export function sharedInts(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * 4));
}

export function shareFloats(values: ArrayLike<number>): Float32Array {
  const shared = sharedFloats(values.length);
  shared.set(values);
  return shared;
}

export function shareInts(values: ArrayLike<number>): Int32Array {
  const shared = sharedInts(values.length);
  shared.set(values);
  return shared;
}

export function joinFloats(pieces: readonly Float32Array[]): Float32Array {
  const whole = sharedFloats(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
