import { quote } from "../core/checks.js";
import { GuffError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { describeChoices } from "../core/suggest.js";
import { getOwn, isRecord, mapValues, setOwn } from "../core/records.js";
import { damaged, tooDeep, tooLarge } from "./refusals.js";
import {
  FORMAT_VERSION,
  type SavedComponent,
  type SavedComposite,
  type SavedConnection,
  type SavedEvent,
  type SavedGraph,
  type SavedRecord,
  type SavedValue,
} from "../components/saved-graph.js";

const DEFAULT_TICK_RATE = 60;

/** Where the check has come to. The path becomes text only for an error. */
interface Walk {
  readonly path: (string | number)[];
  values: number;
}

type Check<T> = (value: unknown, walk: Walk) => T;

/** Checks the form of whatever a format has read, and fills in what may be left out. */
export function checkGraph(untyped: unknown): SavedGraph {
  if (isRecord(untyped)) checkVersion(getOwn(untyped, "version"));
  const graph = wholeGraph(untyped, { path: [], values: 0 });
  graph.nextId ||= graph.components.reduce((highest, { id }) => Math.max(highest, id), 0) + 1;
  return graph;
}

/** Comes before any other check, since a later version may have any layout. */
export function checkVersion(version: unknown): void {
  if (version === undefined) throw damaged("version", "it is missing. Is this a saved graph?");
  if (whole(1)(version, { path: ["version"], values: 0 }) <= FORMAT_VERSION) return;
  const problem = `The format version is ${quote(version)}, and this Guff reads up to ${FORMAT_VERSION}.`;
  throw new GuffError("save-too-new", `${problem} Update Guff to open it.`);
}

function placeOf({ path }: Walk): string {
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
  return steps.join("").slice(1) || "The graph";
}

function wrong(walk: Walk, wanted: string, value: unknown): GuffError {
  const problem = value === undefined ? `${wanted} is missing.` : `expected ${wanted}, not ${quote(value)}.`;
  return damaged(placeOf(walk), problem);
}

function inside<T>(step: string | number, check: Check<T>, value: unknown, walk: Walk): T {
  walk.path.push(step);
  // What a file leaves out is not counted, so that a format can tell from the bytes alone that there are too many.
  if (value !== undefined) walk.values++;
  if (walk.values > LIMITS.savedValues) throw tooLarge(placeOf(walk), LIMITS.savedValues, "values");
  const checked = check(value, walk);
  walk.path.pop();
  return checked;
}

function isPlain(value: unknown): value is Record<string, unknown> {
  // By its tag rather than its prototype, which differs between frames.
  return Object.prototype.toString.call(value) === "[object Object]";
}

function text(value: unknown, walk: Walk): string {
  if (typeof value !== "string") throw wrong(walk, "a string", value);
  return value;
}

function flag(value: unknown, walk: Walk): boolean {
  if (typeof value !== "boolean") throw wrong(walk, "true or false", value);
  return value;
}

function number(wanted: string, fits: (value: number) => boolean): Check<number> {
  return (value, walk) => {
    if (typeof value !== "number" || !fits(value)) throw wrong(walk, wanted, value);
    return value;
  };
}

function whole(least: number): Check<number> {
  return number(`a whole number from ${least}`, (value) => Number.isSafeInteger(value) && value >= least);
}

function optional<T>(check: Check<T>): Check<T | undefined> {
  return (value, walk) => (value === undefined ? undefined : check(value, walk));
}

function orElse<T>(check: Check<T>, fallback: T): Check<T> {
  return (value, walk) => (value === undefined ? fallback : check(value, walk));
}

function list<T>(item: Check<T>, most: number = LIMITS.savedValues): Check<T[]> {
  return (value = [], walk) => {
    if (!Array.isArray(value)) throw wrong(walk, "a list", value);
    if (value.length > most) throw tooLarge(placeOf(walk), most, "items");
    return Array.from(value, (each, index) => inside(index, item, each, walk));
  };
}

function table<T>(entry: Check<T>): Check<Record<string, T>> {
  return (value = {}, walk) => {
    if (!isPlain(value)) throw wrong(walk, "an object", value);
    return mapValues(value, (each, key) => inside(key, entry, each, walk));
  };
}

/** The result has its keys in the order given here, which is the order in every file. */
function fields<T>(checks: { [Key in keyof T]-?: Check<T[Key] | undefined> }): Check<T> {
  const entries = Object.entries<Check<unknown>>(checks);
  return (value, walk) => {
    if (!isPlain(value)) throw wrong(walk, "an object", value);
    for (const key of Object.keys(value)) {
      if (Object.hasOwn(checks, key)) continue;
      throw damaged(placeOf(walk), `unknown key ${quote(key)}. ${describeChoices(key, Object.keys(checks))}`);
    }
    const result: Record<string, unknown> = {};
    for (const [key, check] of entries) {
      const checked = inside(key, check, value[key], walk);
      if (checked !== undefined) result[key] = checked;
    }
    return result as T;
  };
}

function savedValue(value: unknown, walk: Walk, depth = 0): SavedValue {
  if (value === null || typeof value === "number" || typeof value === "string" || typeof value === "boolean") {
    return value;
  }
  if (depth >= LIMITS.savedValueDepth) throw tooDeep(placeOf(walk));
  const nested = (each: unknown) => savedValue(each, walk, depth + 1);
  if (Array.isArray(value)) return list(nested)(value, walk);
  if (isPlain(value)) return table(nested)(value, walk);
  throw wrong(walk, "plain data", value);
}

const id = whole(0);
const record: Check<SavedRecord> = table(savedValue);
const delay = optional(number("a number of seconds", (value) => value >= 0 && value < Infinity));
const rate = number("a number above 0", (value) => value > 0 && value < Infinity);

type Part = SavedComposite["parts"][string];

const partFields = { type: text, version: optional(whole(1)), config: record };
const partsByName = table(fields<Part>(partFields));
const partsInOrder = list(fields<Part & { name: string }>({ name: text, ...partFields }));

function parts(value: unknown, walk: Walk): Record<string, Part> {
  if (!Array.isArray(value)) return partsByName(value, walk);
  const result: Record<string, Part> = {};
  for (const { name, ...part } of partsInOrder(value, walk)) {
    if (Object.hasOwn(result, name)) throw damaged(placeOf(walk), `the name ${quote(name)} appears twice.`);
    setOwn(result, name, part);
  }
  return result;
}

const composite = fields<SavedComposite>({
  name: text,
  doc: optional(text),
  state: optional(text),
  parts,
  wires: list(fields({ from: text, to: text, when: optional(text), delay })),
  inputs: table(list(text)),
  outputs: table(text),
  config: table(list(text)),
});

const componentFields = fields<SavedComponent>({
  id,
  type: text,
  version: orElse(whole(1), 1),
  parent: optional(id),
  part: optional(text),
  state: optional(text),
  config: record,
  data: record,
  outputs: record,
});

function component(value: unknown, walk: Walk): SavedComponent {
  const checked = componentFields(value, walk);
  if ((checked.parent === undefined) === (checked.part === undefined)) return checked;
  throw damaged(placeOf(walk), 'it needs both "parent" and "part", or neither.');
}

const eventFields = fields<SavedEvent>({
  ticks: whole(1),
  component: id,
  timer: optional(text),
  input: optional(text),
  from: optional(id),
  value: optional(savedValue),
});

function event(value: unknown, walk: Walk): SavedEvent {
  const checked = eventFields(value, walk);
  if ((checked.timer === undefined) === (checked.input === undefined)) {
    throw damaged(placeOf(walk), 'it needs either "timer" or "input".');
  }
  if (checked.timer !== undefined && ("value" in checked || "from" in checked)) {
    throw damaged(placeOf(walk), 'a timer has no "value" or "from".');
  }
  return checked;
}

const wholeGraph = fields<SavedGraph>({
  version: whole(1),
  tickRate: orElse(rate, DEFAULT_TICK_RATE),
  ticks: orElse(whole(0), 0),
  nextId: orElse(id, 0),
  composites: list(composite),
  components: list(component, LIMITS.savedComponents),
  connections: list(
    fields<SavedConnection>({
      from: id,
      output: text,
      to: id,
      input: text,
      when: optional(text),
      delay,
      value: optional(savedValue),
      once: optional(flag),
    }),
  ),
  pending: list(event),
});
