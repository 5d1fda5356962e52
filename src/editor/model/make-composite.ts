import type { SavedRecord } from "../../components/saved-graph.js";
import { getOwn, mapValues, setOwn } from "../../core/records.js";
import { GuffError } from "../../core/errors.js";
import type { CompositeSlots, GraphWire, Point } from "../session.js";
import type { Catalogue } from "./catalogue.js";
import { checkNewName } from "./composite-edits.js";
import { type Draft, type DraftComposite, type DraftNode, filterMap, freeName, newPart, partKey } from "./draft.js";
import { splitPath, withComposite, withPositions, withSheet } from "./draft.js";
import { refuseMisfits } from "./misfit-edits.js";
import { newNode, refuseIfLocked, refusePlaceholder } from "./node-edits.js";
import { refsIn } from "./refs.js";
import { checkSlots, type WholeSlots } from "./slot-edits.js";
import { isSameWire, refuseInComposite } from "./wire-edits.js";
import type { Workbench } from "./workbench.js";

/** Puts one node, of a new composite type, in the place of several. */
export function makeComposite(bench: Workbench, keys: readonly string[], name: string, slots: CompositeSlots): string {
  refuseIfLocked(bench.fixed);
  if (keys.length === 0) throw new GuffError("bad-edit", "Select the nodes to make a composite of.");
  checkNewName(bench, name);
  refuseMisfits(bench, keys);
  for (const key of keys) {
    refusePlaceholder(bench.node(key), "part of a composite");
    refuseIfLocked(bench.lockOn(key));
  }
  return new Grouping(bench, new Set(keys), name, slots).commit();
}

class Grouping {
  readonly #bench: Workbench;
  readonly #catalogue: Catalogue;
  readonly #chosen: ReadonlySet<string>;
  readonly #name: string;
  readonly #slots: WholeSlots;
  readonly #parts = new Map<string, DraftNode>();
  /** Each chosen node's key as a part. */
  readonly #partKeys = new Map<string, string>();
  /** The config that the new node gives its composite. */
  readonly #values: SavedRecord = {};

  constructor(bench: Workbench, chosen: ReadonlySet<string>, name: string, slots: CompositeSlots) {
    this.#bench = bench;
    this.#catalogue = bench.catalogue();
    this.#chosen = chosen;
    this.#name = name;
    this.#slots = checkSlots(slots, (key) => chosen.has(key));
  }

  commit(): string {
    const bench = this.#bench;
    const { sheet, place } = bench;
    for (const [key, node] of sheet.nodes) {
      this.#checkRefs(node);
      if (this.#chosen.has(key)) this.#addPart(key, node);
    }

    const [key, node] = newNode(bench, { type: this.#name, config: this.#values });
    const nodes = new Map(filterMap(sheet.nodes, (_, each) => !this.#chosen.has(each))).set(key, node);
    let next = withSheet(bench.draft, place, { nodes, wires: this.#outerWires(key) });
    const around = place === undefined ? undefined : bench.draft.composites.get(place);
    if (around) next = withComposite(next, around.name, this.#outerFace(around, key));
    next = { ...next, composites: new Map(next.composites).set(this.#name, this.#composite(around)) };
    bench.commit(`Make ${this.#name}`, this.#placed(next, key));
    return key;
  }

  #checkRefs({ type, config, placeholder }: DraftNode): void {
    const refs = placeholder ? [] : refsIn(this.#catalogue.blueprintOf(type), config);
    const target = refs.find((ref) => this.#chosen.has(ref));
    if (target === undefined) return;
    const problem = `A ${type} refers to the ${this.#bench.node(target).type}, and nothing can refer to a part.`;
    throw new GuffError("bad-edit", `${problem} Clear the reference, or leave that node out.`);
  }

  /** A definition can name no component, so a config key that does is set from outside. */
  #addPart(oldKey: string, { type, config, part: oldName }: DraftNode): void {
    const { key, part } = newPart(this.#name, oldName ?? type, this.#parts);
    this.#partKeys.set(oldKey, key);
    const own: SavedRecord = {};
    for (const [name, value] of Object.entries(config)) {
      const refers = refsIn(this.#catalogue.blueprintOf(type), { [name]: value }).length > 0;
      if (refers) setOwn(this.#values, this.#expose(`${oldKey}.${name}`), value);
      else setOwn(own, name, value);
    }
    this.#parts.set(key, { type, part, config: this.#catalogue.readPartConfig(type, own) });
  }

  #expose(path: string): string {
    const { config } = this.#slots;
    const chosen = Object.keys(config).find((each) => getOwn(config, each)!.includes(path));
    if (chosen !== undefined) return chosen;
    const name = freeName(splitPath(path)[1], (each) => Object.hasOwn(config, each));
    setOwn(config, name, [path]);
    return name;
  }

  readonly #inside = (path: string): string => {
    const [key, slot] = splitPath(path);
    return `${this.#partKeys.get(key)!}.${slot}`;
  };

  /** The slot that shows an inner one: for choice, one that leads nowhere else. */
  #slotFor(side: "inputs" | "outputs", path: string): string {
    const slots = Object.entries(mapValues<string | string[], string[]>(this.#slots[side], (paths) => [paths].flat()));
    const [best] = slots.filter(([, paths]) => paths.includes(path)).sort((a, b) => a[1].length - b[1].length);
    if (best) return best[0];
    const [key, slot] = splitPath(path);
    const inner = `${this.#bench.node(key).type}.${slot}`;
    throw new GuffError("bad-edit", `${inner} is wired to the outside, so ${this.#name} needs a slot for it.`);
  }

  #outerWires(key: string): Map<string, GraphWire> {
    const wires = new Map<string, GraphWire>();
    const entering: GraphWire[] = [];
    for (const old of this.#bench.sheet.wires.values()) {
      const [leaves, enters] = [this.#chosen.has(old.from), this.#chosen.has(old.to)];
      if (leaves && enters) continue;
      let wire = old;
      if (leaves) wire = { ...old, from: key, output: this.#slotFor("outputs", `${old.from}.${old.output}`) };
      if (enters) {
        wire = { ...old, to: key, input: this.#slotFor("inputs", `${old.to}.${old.input}`) };
        // One wire to a slot that fans out does the work of several.
        const fansOut = getOwn(this.#slots.inputs, wire.input)!.length > 1;
        if (fansOut && entering.some((other) => isSameWire(other, wire))) continue;
        entering.push(wire);
      }
      wires.set(wire.key, wire);
    }
    return wires;
  }

  /** Leads the slots, config and state of the composite around the chosen nodes through the new one. */
  #outerFace(around: DraftComposite, key: string): Partial<DraftComposite> {
    const through = (rename: (path: string) => string) => (path: string) =>
      this.#chosen.has(splitPath(path)[0]) ? `${key}.${rename(path)}` : path;
    const input = through((path) => this.#slotFor("inputs", path));
    const output = through((path) => this.#slotFor("outputs", path));
    const setting = through((path) => this.#expose(path));
    return {
      inputs: mapValues(around.inputs, (paths) => [...new Set(paths.map(input))]),
      outputs: mapValues(around.outputs, output),
      config: mapValues(around.config, (paths) => [...new Set(paths.map(setting))]),
      state: around.state !== undefined && this.#chosen.has(around.state) ? key : around.state,
    };
  }

  #composite(around: DraftComposite | undefined): DraftComposite {
    const wires = new Map<string, GraphWire>();
    for (const wire of this.#bench.sheet.wires.values()) {
      const [from, to] = [this.#partKeys.get(wire.from), this.#partKeys.get(wire.to)];
      const key = partKey(this.#name, `.wire${wires.size}`);
      if (from === undefined || to === undefined) continue;
      refuseInComposite(wire);
      wires.set(key, { ...wire, key, from, to });
    }
    const state = this.#slots.state ?? around?.state;
    return {
      name: this.#name,
      nodes: this.#parts,
      wires,
      inputs: mapValues(this.#slots.inputs, (paths) => paths.map(this.#inside)),
      outputs: mapValues(this.#slots.outputs, this.#inside),
      config: mapValues(this.#slots.config, (paths) => paths.map(this.#inside)),
      state: state === undefined ? undefined : this.#partKeys.get(state),
    };
  }

  /** The parts stay where they were, and the new node stands in their middle. */
  #placed(draft: Draft, key: string): Draft {
    const placed: [string, Point][] = [];
    for (const [oldKey, newKey] of this.#partKeys) {
      const position = draft.positions.get(oldKey);
      if (position) placed.push([newKey, position]);
    }
    if (placed.length === 0) return draft;
    const mean = (axis: keyof Point): number => placed.reduce((sum, [, point]) => sum + point[axis], 0) / placed.length;
    const middle = { x: mean("x"), y: mean("y") };
    const distance = ([, { x, y }]: [string, Point]): number => Math.hypot(x - middle.x, y - middle.y);
    // Another node may stand in the very middle, but none where a part did.
    const [, nearest] = placed.toSorted((a, b) => distance(a) - distance(b))[0];
    return withPositions(draft, [...placed, [key, nearest]]);
  }
}
