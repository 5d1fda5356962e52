import { getOwn, setOwn } from "../../../core/records.js";
import type { CompositeSlots } from "../../session.js";

export type Side = "inputs" | "outputs" | "config";

/** One inner slot or config key that the composite shows. In-slots or keys that share a name all get its value. */
export interface ShownSlot {
  readonly name: string;
  readonly path: string;
}

export function listSlots(slots: CompositeSlots, side: Side): ShownSlot[] {
  const entries = Object.entries<string | string[]>(slots[side] ?? {});
  return entries.flatMap(([name, paths]) => [paths].flat().map((path) => ({ name, path })));
}

export function withSlots(slots: CompositeSlots, side: Side, list: readonly ShownSlot[]): CompositeSlots {
  if (side === "outputs") return { ...slots, outputs: Object.fromEntries(list.map(({ name, path }) => [name, path])) };
  const lists: Record<string, string[]> = {};
  for (const { name, path } of list) setOwn(lists, name, [...new Set(getOwn(lists, name)).add(path)]);
  return { ...slots, [side]: lists };
}
