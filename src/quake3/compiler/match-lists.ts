export const NO_MATCH = -1;

/** A list whose items are known by a run of words each. */
export interface Keyed {
  readonly words: Int32Array;
  /** Where each item's words start, and then where the last one's end. */
  readonly starts: Int32Array;
}

/** For each item of `now`, the index of the item in `before` with the same words. Those that are alike match in order. */
export function matchLists(before: Keyed, now: Keyed): Int32Array {
  const count = before.starts.length - 1;
  const mask = 2 ** Math.ceil(Math.log2(count + 1) + 1) - 1;
  // A hash table: the first item in each bucket, and the next after each item.
  const firsts = new Int32Array(mask + 1).fill(NO_MATCH);
  const nexts = new Int32Array(count);
  for (let item = count - 1; item >= 0; item--) {
    const bucket = hashOf(before, item) & mask;
    nexts[item] = firsts[bucket];
    firsts[bucket] = item;
  }
  const matches = new Int32Array(now.starts.length - 1);
  for (let item = 0; item < matches.length; item++) {
    const bucket = hashOf(now, item) & mask;
    let last = NO_MATCH;
    let match = firsts[bucket];
    for (; match !== NO_MATCH && !isSame(before, match, now, item); match = nexts[match]) last = match;
    matches[item] = match;
    if (match === NO_MATCH) continue;
    if (last === NO_MATCH) firsts[bucket] = nexts[match];
    else nexts[last] = nexts[match];
  }
  return matches;
}

/** Numbers as a list whose items have `size` of them each. It shares their memory. */
export function keyedBy(numbers: Float32Array | Float64Array, size: number): Keyed {
  const words = new Int32Array(numbers.buffer, numbers.byteOffset, numbers.byteLength / 4);
  const starts = new Int32Array(numbers.length / size + 1);
  for (let item = 0; item < starts.length; item++) starts[item] = (item * size * numbers.BYTES_PER_ELEMENT) / 4;
  return { words, starts };
}

function hashOf({ words, starts }: Keyed, item: number): number {
  let hash = 0;
  for (let at = starts[item]; at < starts[item + 1]; at++) {
    hash = Math.imul(hash ^ words[at], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return Math.imul(hash, 0x85ebca6b) >>> 8;
}

function isSame(a: Keyed, itemOfA: number, b: Keyed, itemOfB: number): boolean {
  const startOfA = a.starts[itemOfA];
  const startOfB = b.starts[itemOfB];
  const length = a.starts[itemOfA + 1] - startOfA;
  if (length !== b.starts[itemOfB + 1] - startOfB) return false;
  for (let at = 0; at < length; at++) if (a.words[startOfA + at] !== b.words[startOfB + at]) return false;
  return true;
}
