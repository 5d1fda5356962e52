/** What a world's physics keeps between ticks, and its bytes in a save. */
import type { Vec3 } from "../world/public.js";
import type { JointPlan } from "./jolt/constraints.js";
import { Link, NUMBERS_PER_LINK } from "./link.js";

/** What the game has asked of a body's spin since the last step. */
export interface SpinOrder {
  spin?: Vec3;
  /** An angular impulse, which follows `spin`. */
  twist?: Vec3;
}

export interface SavedState {
  /** The hash of the level that it is of. */
  readonly level: string;
  /** How many bodies have ever been made. */
  readonly made: number;
  readonly links: readonly Link[];
  /** By the id of an entity, as are the joints. */
  readonly orders: readonly (readonly [number, SpinOrder])[];
  readonly joints: readonly (readonly [number, JointPlan])[];
  /** Jolt's own snapshot. Empty before the first step. */
  readonly snapshot: Uint8Array;
}

type Header = Omit<SavedState, "links" | "snapshot"> & { plans: string[]; links: number[][] };

/** A checksum of the rest, and the length of the header. Then come the header as JSON, the links' numbers and the snapshot. */
const PREFIX = 8;

export function encodeState({ links, snapshot, ...rest }: SavedState): Uint8Array {
  const plans = [...new Set(links.map(({ planKey }) => planKey))];
  const rows = links.map(({ entityId, id, layer, planKey, isDriven }) => [
    entityId,
    id,
    layer,
    plans.indexOf(planKey),
    Number(isDriven),
  ]);
  const header = new TextEncoder().encode(JSON.stringify({ ...rest, plans, links: rows } satisfies Header));
  const numbers = Float64Array.from(links.flatMap((link) => [...link.numbers]));
  const bytes = new Uint8Array(PREFIX + header.length + numbers.byteLength + snapshot.length);
  bytes.set(header, PREFIX);
  bytes.set(new Uint8Array(numbers.buffer), PREFIX + header.length);
  bytes.set(snapshot, bytes.length - snapshot.length);
  const view = new DataView(bytes.buffer);
  view.setUint32(4, header.length);
  view.setUint32(0, checksumOf(bytes));
  return bytes;
}

/** Undefined if the bytes are damaged. Jolt does not check its snapshots, and a bad one could end all worlds of a heap. */
export function decodeState(bytes: Uint8Array): SavedState | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < PREFIX || view.getUint32(0) !== checksumOf(bytes)) return undefined;
  const headerEnd = PREFIX + view.getUint32(4);
  const { plans, links: rows, ...rest }: Header = JSON.parse(new TextDecoder().decode(bytes.slice(PREFIX, headerEnd)));
  const numbersEnd = headerEnd + rows.length * NUMBERS_PER_LINK * Float64Array.BYTES_PER_ELEMENT;
  const numbers = new Float64Array(bytes.slice(headerEnd, numbersEnd).buffer);
  const links = rows.map(([entityId, id, layer, plan, driven], row) => {
    const link = new Link(entityId, id, layer, plans[plan]);
    link.isDriven = driven === 1;
    link.numbers.set(numbers.subarray(row * NUMBERS_PER_LINK, (row + 1) * NUMBERS_PER_LINK));
    return link;
  });
  return { ...rest, links, snapshot: bytes.slice(numbersEnd) };
}

function checksumOf(bytes: Uint8Array): number {
  let sum = bytes.length;
  for (let index = 4; index < bytes.length; index++) sum = Math.imul(sum ^ bytes[index], 0x01000193);
  return sum >>> 0;
}
