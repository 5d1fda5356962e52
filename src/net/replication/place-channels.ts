import { PLACE_FIELDS, type PlaceField, placeOf } from "../../world/place-state.js";
import type { Placement } from "../../world/placement.js";
import type { SentPlace } from "./snapshot.js";

/** A place as a row of numbers: all flags in one, the count of teleports, and each part of the other fields. */
export type Channels = Float64Array;

const FLAG_FIELDS = PLACE_FIELDS.filter(({ kind }) => kind === "flag");
const PLAYER_FLAG = 1 << FLAG_FIELDS.length;
const SHARED_FLAGS = FLAG_FIELDS.reduce((bits, { ownOnly }, bit) => (ownOnly ? bits & ~(1 << bit) : bits), ~0);

/** What changes most comes first, so that the mask of changes is short. */
const PARTS = PLACE_FIELDS.filter(({ kind }) => kind !== "flag")
  .flatMap((field) => (field.kind === "triple" ? [0, 1, 2] : [0]).map((part) => ({ field, part })))
  .sort((a, b) => rankOf(a.field, a.part) - rankOf(b.field, b.part));

/** The flags follow the parts that every client gets. */
const FLAGS = PARTS.findIndex(({ field }) => field.ownOnly);
const TELEPORTS = PARTS.length + 1;
export const CHANNEL_COUNT = TELEPORTS + 1;

const SLOTS = PARTS.map((each, index) => ({ ...each, channel: index < FLAGS ? index : index + 1 }));
const OWN_CHANNELS = SLOTS.filter(({ field }) => field.ownOnly).map(({ channel }) => channel);
const SHARED_CHANNELS = SLOTS.filter(({ field }) => !field.ownOnly).map(({ channel }) => channel);
/** The channel of each part of a field; for a flag, its bit. */
const PLACES = new Map<PlaceField, number[]>(FLAG_FIELDS.map((field, bit) => [field, [bit]]));
/** For each channel, the steps to a unit in a quantized place. */
export const SCALES = new Float64Array(CHANNEL_COUNT).fill(1);
for (const { field, part, channel } of SLOTS) {
  PLACES.set(field, (PLACES.get(field) ?? [0, 0, 0]).with(part, channel));
  SCALES[channel] = field.steps ?? 1;
}

function rankOf({ busy, ownOnly, kind }: PlaceField, part: number): number {
  if (busy?.includes(part)) return 0;
  if (ownOnly) return 2;
  // A brush model is sent once.
  return kind === "count" ? 3 : 1;
}

export function measurePlace(placement: Placement, into: Channels): void {
  for (const { field, part, channel } of SLOTS) into[channel] = field.get(placement, part);
  let flags = placement.isPlayer ? PLAYER_FLAG : 0;
  for (let bit = 0; bit < FLAG_FIELDS.length; bit++) flags |= FLAG_FIELDS[bit].get(placement, 0) << bit;
  into[FLAGS] = flags;
  into[TELEPORTS] = placement.teleports;
}

/** Rounds a place to what is enough to draw it, and leaves out what only its own walk needs. */
export function quantize(channels: Channels): void {
  for (const channel of SHARED_CHANNELS) {
    // Adding zero turns -0, which is long to send, into 0.
    channels[channel] = Math.round(channels[channel] * SCALES[channel]) / SCALES[channel] + 0;
  }
  for (const channel of OWN_CHANNELS) channels[channel] = 0;
  channels[FLAGS] &= SHARED_FLAGS;
}

/** A bit for each channel that differs. */
export function changesBetween(before: Channels, after: Channels): number {
  let mask = 0;
  for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
    if (!Object.is(before[channel], after[channel])) mask |= 1 << channel;
  }
  return mask;
}

export function placeFrom(channels: Channels): SentPlace {
  const isPlayer = (channels[FLAGS] & PLAYER_FLAG) !== 0;
  return Object.assign(placeOf(channels, readPart), { teleports: channels[TELEPORTS], isPlayer });
}

function readPart(field: PlaceField, channels: Channels, part: number): number {
  const place = PLACES.get(field)![part];
  return field.kind === "flag" ? (channels[FLAGS] >> place) & 1 : channels[place];
}
