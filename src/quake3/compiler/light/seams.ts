import { Direct, Sample } from "./samples.js";

const NONE = -1;

/**
 * Faces of one plane share the texels along their common edge, and each may interpolate those from other neighbours.
 * This lists, for each sample, the first that has the same place and normal.
 */
export function findTwins(samples: Float32Array, direct: Float32Array): Int32Array {
  const count = direct.length / Direct.size;
  const twins = new Int32Array(count);
  // An open hash table: a `Map` would need a string for each of up to millions of samples.
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(count * 2 + 1))).fill(NONE);
  const wordOf = (sample: number, part: number): number =>
    part < 3
      ? Math.round(direct[sample * Direct.size + Direct.point + part] * 16)
      : Math.round(samples[sample * Sample.size + Sample.smoothNormal + part - 3] * 256);
  const areAlike = (one: number, other: number): boolean => {
    for (let part = 0; part < 6; part++) if (wordOf(one, part) !== wordOf(other, part)) return false;
    return true;
  };
  for (let sample = 0; sample < count; sample++) {
    twins[sample] = sample;
    if (direct[sample * Direct.size + Direct.open] === 0) continue;
    let hash = 0;
    for (let part = 0; part < 6; part++) hash = Math.imul(hash ^ (hash >>> 15) ^ wordOf(sample, part), 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & (slots.length - 1);
    while (slots[slot] !== NONE && !areAlike(slots[slot], sample)) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] === NONE) slots[slot] = sample;
    twins[sample] = slots[slot];
  }
  return twins;
}

/** Gives twins the mean of their colours, so that no seam shows. */
export function weldSeams(colors: Float32Array, twins: Int32Array): void {
  const others = new Int32Array(twins.length);
  for (let sample = 0; sample < twins.length; sample++) {
    const first = twins[sample];
    if (first === sample) continue;
    const share = 1 / (++others[first] + 1);
    for (let channel = 0; channel < 3; channel++) {
      colors[first * 3 + channel] += (colors[sample * 3 + channel] - colors[first * 3 + channel]) * share;
    }
  }
  for (let sample = 0; sample < twins.length; sample++) {
    if (twins[sample] !== sample) colors.copyWithin(sample * 3, twins[sample] * 3, twins[sample] * 3 + 3);
  }
}
