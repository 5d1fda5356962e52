import type { WireOptions } from "./component.js";
import { FORMAT_VERSION, type SavedValue } from "./saved-graph.js";

/** A wire's options as plain data. */
export type PlainWireOptions = Omit<WireOptions, "value"> & { readonly value?: SavedValue };

export const WIRE_OPTIONS = ["when", "delay", "value", "once"] as const;

/** The options that a wire has, and nothing else of it. */
export function optionsOfWire({ when, delay, value, once }: WireOptions): PlainWireOptions {
  return {
    ...(when !== undefined && { when }),
    ...(delay !== undefined && { delay }),
    ...(value !== undefined && { value: value as SavedValue }),
    ...(once && { once }),
  };
}

/** Equal for two wires that behave alike. */
export function spellWireOptions({ when, delay = 0, value, once = false }: WireOptions): string {
  return JSON.stringify([when, delay, value === undefined ? [] : [value], once]);
}

/** Whether a wire needs version 2 of a saved graph or of a wiring file. */
export function hasValueOrOnce({ value, once }: WireOptions): boolean {
  return value !== undefined || once === true;
}

/** A graph is written in the earliest version that holds it, so that as many releases as possible open it. */
export function formatVersionFor(wires: readonly WireOptions[]): number {
  return wires.some(hasValueOrOnce) ? FORMAT_VERSION : 1;
}
