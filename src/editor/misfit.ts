// A misfit is a part of a saved graph that today's definitions refuse, as after a slot was renamed or a range narrowed.
// `file/set-aside.ts` takes misfits out as a graph loads, and puts them back as it saves. In between they lie in the
// draft, flagged on the canvas, until `model/misfit-edits.ts` mends or drops them.
import { type Blueprint, checkWire, readConfig } from "../components/runtime/blueprint.js";
import type { SavedComponent, SavedConnection, SavedEvent, SavedValue } from "../components/saved-graph.js";
import type { PropertyType } from "../components/types/property-type.js";
import { readValue } from "../components/types/values.js";
import { messageOf } from "../core/errors.js";
import { getOwn, isRecord, mapValues } from "../core/records.js";

/** What was set aside. A node is named by its id, or in a composite by its name as a part. */
export type Kept = KeptWire | KeptValue | KeptSlot | KeptProgress;

export interface KeptWire extends Omit<SavedConnection, "from" | "to"> {
  readonly kind: "wire";
  readonly from: string;
  readonly to: string;
  /** Its turn among the wires, which is the order of delivery. */
  readonly index: number;
}

/** A value of a config key. Its node has the nearest that fits. */
export interface KeptValue {
  readonly kind: "value";
  readonly node: string;
  readonly name: string;
  readonly value: SavedValue;
}

/** A composite's slot or config key `shownAs`, which led to a part's `name`. */
export interface KeptSlot {
  readonly kind: "slot";
  readonly node: string;
  readonly side: "inputs" | "outputs" | "config";
  readonly name: string;
  readonly shownAs: string;
}

/** What a node or one of its parts was doing: a state, data, a last value, a timer or a delayed message. */
export interface KeptProgress {
  readonly kind: "progress";
  readonly node: string;
  readonly saved: Pick<SavedComponent, "id" | "type"> & Partial<Pick<SavedComponent, "state" | "data" | "outputs">>;
  readonly event?: SavedEvent;
}

export interface Fault {
  readonly problem: string;
  readonly fixes: readonly Fix[];
  /** No other edit can make it fit. */
  readonly lasting?: boolean;
}

export interface Fix {
  readonly label: string;
  readonly change: Partial<Pick<KeptWire, "output" | "input" | "when" | "value"> & Pick<KeptValue, "name">>;
}

export interface Misfit extends Fault {
  readonly key: string;
  /** The composite that it lies in, if any. */
  readonly composite?: string | undefined;
  readonly kept: Kept;
}

const NOUNS = { inputs: "in-slot", outputs: "out-slot", config: "config key" };
/** References are checked as a graph loads. */
const ANY_REF = { ref: (): null => null, fillsGaps: true };

export function nodesOf(kept: Kept): string[] {
  return kept.kind === "wire" ? [kept.from, kept.to] : [kept.node];
}

/** Undefined if it fits. */
export function faultOf(
  kept: Exclude<Kept, KeptProgress>,
  blueprintOf: (node: string) => Blueprint,
): Fault | undefined {
  if (kept.kind === "wire") return wireFault(kept, blueprintOf(kept.from), blueprintOf(kept.to));
  const blueprint = blueprintOf(kept.node);
  if (kept.kind === "slot") return lacking(blueprint, kept.side, kept.name, "name");
  const problem = problemOf(() => readConfig(blueprint, { [kept.name]: kept.value }, ANY_REF));
  return problem === undefined
    ? undefined
    : (lacking(blueprint, "config", kept.name, "name") ?? { problem, fixes: [] });
}

/** What a check throws, in words. */
export function problemOf(check: () => unknown): string | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** The value with its numbers brought into range, and with defaults for whatever else the type refuses. */
export function nearestValue(type: PropertyType, value: unknown): SavedValue {
  const { of, fields, min = -Infinity, max = Infinity } = type;
  let nearest = value;
  if (typeof value === "number") nearest = Math.min(Math.max(value, min), max);
  else if (of && Array.isArray(value)) nearest = value.map((item) => nearestValue(of, item));
  else if (fields && isRecord(value))
    nearest = mapValues(fields, (each, name) => nearestValue(each, getOwn(value, name)));
  const fits = problemOf(() => readValue(type, nearest, "", ANY_REF)) === undefined;
  return (fits ? nearest : type.default) as SavedValue;
}

function wireFault(wire: KeptWire, from: Blueprint, to: Blueprint): Fault | undefined {
  const problemWith = (change: Fix["change"]): string | undefined => {
    const changed = { ...wire, ...change };
    return problemOf(() => checkWire(from, changed.output, to, changed.input, changed));
  };
  const problem = problemWith({});
  if (problem === undefined) return undefined;
  const lacks = lacking(from, "outputs", wire.output, "output") ?? lacking(to, "inputs", wire.input, "input");
  if (lacks) return lacks;

  const fixes: Fix[] = [
    ...Array.from(to.inputs.keys(), (input) => ({ label: `To ${input}`, change: { input } })),
    ...Array.from(from.outputs.keys(), (output) => ({ label: `From ${output}`, change: { output } })),
  ];
  if (wire.when !== undefined) {
    fixes.push(...Array.from(from.states.keys(), (when) => ({ label: `When ${when}`, change: { when } })));
  }
  if (wire.value !== undefined) {
    const value = nearestValue(to.inputs.get(wire.input)!.type, wire.value);
    fixes.push({ label: `Send ${JSON.stringify(value) ?? "no value"}`, change: { value } });
  }
  return { problem, fixes: fixes.filter(({ change }) => problemWith(change) === undefined) };
}

/** Offers each name that the definition has, to go in a `field` of what is kept. */
function lacking(
  blueprint: Blueprint,
  side: KeptSlot["side"],
  name: string,
  field: "output" | "input" | "name",
): Fault | undefined {
  const names = side === "config" ? Object.keys(blueprint.config.fields!) : [...blueprint[side].keys()];
  if (names.includes(name)) return undefined;
  const fixes = names.map((each) => ({ label: each, change: { [field]: each } }));
  return { problem: `${blueprint.name} no longer has the ${NOUNS[side]} "${name}".`, fixes };
}
