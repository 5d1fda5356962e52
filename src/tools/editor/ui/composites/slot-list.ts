import { getOwn, setOwn } from "../../../../components/types/records.js";
import type { CompositeSlots } from "../../session.js";

export type Side = keyof CompositeSlots;

/** One inner slot that the composite shows. In-slots that share a name all get what is sent to it. */
export interface ShownSlot {
  readonly name: string;
  readonly path: string;
}

export function listSlots(slots: CompositeSlots, side: Side): ShownSlot[] {
  const entries = Object.entries<string | string[]>(slots[side]);
  return entries.flatMap(([name, paths]) => [paths].flat().map((path) => ({ name, path })));
}

export function withSlots(slots: CompositeSlots, side: Side, list: readonly ShownSlot[]): CompositeSlots {
  if (side === "outputs") return { ...slots, outputs: Object.fromEntries(list.map(({ name, path }) => [name, path])) };
  const inputs: CompositeSlots["inputs"] = {};
  for (const { name, path } of list) setOwn(inputs, name, [...new Set(getOwn(inputs, name)).add(path)]);
  return { ...slots, inputs };
}

/** `wanted`, numbered if that is taken. */
export function freeName(wanted: string, taken: readonly string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}${number}`;
  return name;
}
