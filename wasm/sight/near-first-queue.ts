// Openings that wait their turn, given out in the order that lines from a point meet the clusters they lead to.
// All the sight that enters a cluster has then mostly arrived before any is passed on, so little is done twice.
import { Opening } from "./opening";

/** The tree without its solid leaves. A node has four floats, and two children: a node, `~cluster`, or 0 for none. */
let planes: usize = 0;
let children: usize = 0;
let stack: usize = 0;
/** By cluster. */
let ranks: usize = 0;
/** By rank: the first of a list of openings, and a bit for each rank that has one. */
let heads: usize = 0;
let occupied: usize = 0;
let occupiedEnd: usize = 0;
/** Sweeps go from near to far. What turns up behind one waits for the next. */
let sweep: usize = 0;
let size = 0;

export function prepareQueue(planesAt: usize, childrenAt: usize, nodes: i32, clusters: i32): void {
  const occupiedBytes = <usize>((clusters + 31) / 32) * 4;
  planes = planesAt;
  children = childrenAt;
  stack = heap.alloc(<usize>(nodes * 2 + 1) * 4);
  ranks = heap.alloc(<usize>clusters * 4);
  heads = heap.alloc(<usize>clusters * 4);
  occupied = heap.alloc(occupiedBytes);
  occupiedEnd = occupied + occupiedBytes;
}

/** Sets the point. The queue must be empty. */
export function lookFrom(x: f64, y: f64, z: f64): void {
  let rank = 0;
  store<i32>(stack, 0);
  for (let top = stack + 4; top > stack;) {
    top -= 4;
    const node = load<i32>(top);
    if (node < 0) {
      store<i32>(ranks + <usize>~node * 4, rank++);
      continue;
    }
    const plane = planes + <usize>node * 16;
    const along = <f64>load<f32>(plane) * x + <f64>load<f32>(plane, 4) * y + <f64>load<f32>(plane, 8) * z;
    const nearSide = <usize>(along < <f64>load<f32>(plane, 12)) * 4;
    const near = load<i32>(children + <usize>node * 8 + nearSide);
    const far = load<i32>(children + <usize>node * 8 + 4 - nearSide);
    store<i32>(top, far);
    top += <usize>(far !== 0) * 4;
    store<i32>(top, near);
    top += <usize>(near !== 0) * 4;
  }
}

export function enqueue(opening: Opening): void {
  if (opening.isWaiting) return;
  const rank = load<usize>(ranks + <usize>opening.target * 4);
  const word = occupied + (rank >> 5) * 4;
  opening.isWaiting = 1;
  opening.next = load<Opening | null>(heads + rank * 4);
  store<Opening>(heads + rank * 4, opening);
  store<i32>(word, load<i32>(word) | (1 << (<i32>(rank & 31))));
  if (size++ === 0) sweep = occupied;
}

export function takeNearest(): Opening | null {
  if (size === 0) return null;
  while (load<i32>(sweep) === 0) sweep = sweep + 4 < occupiedEnd ? sweep + 4 : occupied;
  const bits = load<i32>(sweep);
  const head = heads + ((sweep - occupied) * 8 + <usize>ctz(bits)) * 4;
  const opening = load<Opening>(head);
  store<Opening | null>(head, opening.next);
  if (!opening.next) store<i32>(sweep, bits & (bits - 1));
  opening.isWaiting = 0;
  size--;
  return opening;
}
