import type { Triple } from "../../formats/bsp.js";

/** So few points are searched one by one. */
const MOST_IN_LEAF = 8;

/** Finds the points near a line's box. It is a k-d tree: the middle point of each range parts the rest along one axis. */
export class PointIndex {
  /** Three numbers for each point. */
  readonly #places: Float64Array;
  readonly #order: Int32Array;
  /** At the middle of each range, the axis that it is parted along. */
  readonly #axes: Uint8Array;
  /** The box that is being searched: its least corner, then its greatest. */
  readonly #box = new Float64Array(6);

  constructor(points: readonly Triple[]) {
    this.#places = new Float64Array(points.length * 3);
    this.#order = new Int32Array(points.length);
    this.#axes = new Uint8Array(points.length);
    for (let id = 0; id < points.length; id++) {
      this.#order[id] = id;
      for (let axis = 0; axis < 3; axis++) this.#places[id * 3 + axis] = points[id][axis];
    }
    this.#build(0, points.length);
  }

  /** The indices of the points within `margin` of the box around two of them. */
  near(from: number, to: number, margin: number): number[] {
    const places = this.#places;
    for (let axis = 0; axis < 3; axis++) {
      this.#box[axis] = Math.min(places[from * 3 + axis], places[to * 3 + axis]) - margin;
      this.#box[axis + 3] = Math.max(places[from * 3 + axis], places[to * 3 + axis]) + margin;
    }
    const found: number[] = [];
    this.#search(0, this.#order.length, found);
    return found;
  }

  #search(first: number, end: number, found: number[]): void {
    const order = this.#order;
    while (end - first > MOST_IN_LEAF) {
      const middle = (first + end) >> 1;
      const axis = this.#axes[middle];
      const place = this.#places[order[middle] * 3 + axis];
      if (place > this.#box[axis + 3]) {
        end = middle;
        continue;
      }
      if (place >= this.#box[axis]) {
        this.#search(first, middle, found);
        if (this.#isInBox(order[middle])) found.push(order[middle]);
      }
      first = middle + 1;
    }
    for (let at = first; at < end; at++) if (this.#isInBox(order[at])) found.push(order[at]);
  }

  #isInBox(id: number): boolean {
    for (let axis = 0; axis < 3; axis++) {
      const place = this.#places[id * 3 + axis];
      if (place < this.#box[axis] || place > this.#box[axis + 3]) return false;
    }
    return true;
  }

  #build(first: number, end: number): void {
    if (end - first <= MOST_IN_LEAF) return;
    const middle = (first + end) >> 1;
    this.#axes[middle] = this.#longestAxis(first, end);
    this.#select(first, end - 1, middle, this.#axes[middle]);
    this.#build(first, middle);
    this.#build(middle + 1, end);
  }

  #longestAxis(first: number, end: number): number {
    let longest = 0;
    let longestSpan = -1;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = first; at < end; at++) {
        const place = this.#places[this.#order[at] * 3 + axis];
        if (place < low) low = place;
        if (place > high) high = place;
      }
      if (high - low <= longestSpan) continue;
      longest = axis;
      longestSpan = high - low;
    }
    return longest;
  }

  /** Hoare's selection: afterwards no point before `middle` is past it along the axis, and none after is short of it. */
  #select(first: number, last: number, middle: number, axis: number): void {
    const order = this.#order;
    const places = this.#places;
    while (first < last) {
      const pivot = places[order[middle] * 3 + axis];
      let left = first;
      let right = last;
      while (left <= right) {
        while (places[order[left] * 3 + axis] < pivot) left++;
        while (places[order[right] * 3 + axis] > pivot) right--;
        if (left > right) break;
        const id = order[left];
        order[left++] = order[right];
        order[right--] = id;
      }
      if (right < middle) first = left;
      if (left > middle) last = right;
    }
  }
}
