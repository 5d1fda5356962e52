import { definitionOf } from "../../persistence/migrate-composites.js";
import type { SavedComponent, SavedGraph } from "../../components/saved-graph.js";
import { formatVersionFor, optionsOfWire } from "../../components/wire-options.js";
import { getOwn, mapValues } from "../../core/records.js";
import type { Note, Point } from "../session.js";
import { type Clipping, notNodes, readClipping, writeClipping } from "./clipping.js";
import { draftComposite, savedComposite } from "./composite-data.js";
import {
  type Draft,
  type DraftComposite,
  type DraftNode,
  freeName,
  graphWire,
  sameData,
  withPositions,
  withSheet,
} from "./draft.js";
import { isPoint } from "./layout.js";
import { newNode, refuseIfLocked } from "./node-edits.js";
import { newNote } from "./note-edits.js";
import { mapRefs } from "./refs.js";
import { refuseInComposite } from "./wire-edits.js";
import type { Workbench } from "./workbench.js";

export class Clipboard {
  readonly #bench: Workbench;
  readonly #session = crypto.getRandomValues(new Uint32Array(2)).join("-");

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  copy(keys: readonly string[]): string {
    const { sheet, draft, place, binding } = this.#bench;
    const chosen = new Set(keys);
    const nodes = [...sheet.nodes].filter(([key]) => chosen.has(key));
    const ids = new Map(nodes.map(([key], index) => [key, place === undefined ? Number(key) : index + 1]));
    const wires = [...sheet.wires.values()].filter(({ from, to }) => ids.has(from) && ids.has(to));
    const graph: SavedGraph = {
      version: formatVersionFor(wires),
      tickRate: binding.manager.tickRate,
      ticks: 0,
      nextId: binding.graph.nextId,
      composites: compositesIn(draft, new Map(nodes)).map(savedComposite),
      components: nodes.flatMap(([key, node]) => this.#records(ids.get(key)!, node)),
      connections: wires.map(({ from, output, to, input, ...options }) => ({
        from: ids.get(from)!,
        output,
        to: ids.get(to)!,
        input,
        ...optionsOfWire(options),
      })),
      pending: [],
    };
    const positions = Object.fromEntries(Array.from(ids, ([key, id]) => [id, draft.positions.get(key)]));
    const notes = keys.flatMap((key) => draft.notes.get(key) ?? []);
    return writeClipping({ graph, positions, notes, session: this.#session });
  }

  /** `corner` is where the top left of the nodes goes. */
  paste(text: string, corner: Point): string[] {
    const bench = this.#bench;
    const copied = readClipping(text);
    if (copied.graph.components.length > 0) refuseIfLocked(bench.fixed);
    const { draft, names } = this.#withComposites(copied.graph);
    const components = copied.graph.components.map((each) => ({ ...each, type: names.get(each.type) ?? each.type }));
    const graph = { ...copied.graph, components };
    const clipping = { ...copied, graph };
    const nodes = new Map(bench.sheet.nodes);
    const keys = new Map<number, string>();
    const wholes = graph.components.filter(({ parent }) => parent === undefined);
    // References may point forwards, so every key is given out first.
    for (const { id, type } of wholes) {
      const [key, node] = newNode(bench, { type, config: {} }, nodes);
      nodes.set(key, node);
      keys.set(id, key);
    }
    if (keys.size === 0 && !copied.notes?.length) return [];
    const read = this.#nodeReader(clipping, draft, keys);
    for (const record of wholes) {
      const key = keys.get(record.id)!;
      nodes.set(key, { ...nodes.get(key), ...read(record) });
    }

    const wires = new Map(bench.sheet.wires);
    for (const wire of graph.connections) {
      const [from, to] = [keys.get(wire.from), keys.get(wire.to)];
      if (from === undefined || to === undefined) throw notNodes();
      const key = bench.binding.newWireKey();
      wires.set(key, graphWire(key, { ...wire, from, to }, wire));
      if (bench.place !== undefined) refuseInComposite(wires.get(key)!);
    }
    const placed = placeAt(corner, keys, clipping);
    const notes = new Map(placed.notes.map((note) => newNote(note, bench.place)));
    // Notes alone change nothing but the layout.
    const next = keys.size > 0 ? withSheet(draft, bench.place, { nodes, wires }) : bench.draft;
    bench.commit("Paste", withPositions({ ...next, notes: new Map([...draft.notes, ...notes]) }, placed.positions));
    return [...keys.values(), ...notes.keys()];
  }

  #records(id: number, { type, config, placeholder, saved }: DraftNode): SavedComponent[] {
    if (placeholder) return saved!;
    const blueprint = this.#bench.catalogue().blueprintOf(type);
    return [
      { id, type, version: blueprint.version, config: mapRefs(blueprint, config, Number), data: {}, outputs: {} },
    ];
  }

  /** Adds the copied composites. One whose name means something else here takes another, which `names` gives. */
  #withComposites({ composites }: SavedGraph): { draft: Draft; names: ReadonlyMap<string, string> } {
    const { draft } = this.#bench;
    const catalogue = this.#bench.catalogue();
    const copied = new Map(composites.map((saved) => [saved.name, saved]));
    const known = new Map(draft.composites);
    const names = new Map<string, string>();

    function adopt(type: string): string {
      const saved = copied.get(type);
      if (!saved || names.has(type)) return names.get(type) ?? type;
      // Stands in for the answer in a cycle, which the commit refuses.
      names.set(type, type);
      const parts = mapValues(saved.parts, (part) => ({ ...part, type: adopt(part.type) }));
      const named = (name: string): DraftComposite => draftComposite(definitionOf({ ...saved, parts, name }));
      const name = freeName(type, (candidate) => {
        const present = known.get(candidate);
        if (present) return !sameData(savedComposite(present), savedComposite(named(candidate)));
        return catalogue.isTaken(candidate) || (candidate !== type && copied.has(candidate));
      });
      if (!known.has(name)) known.set(name, named(name));
      names.set(type, name);
      return name;
    }

    for (const type of copied.keys()) adopt(type);
    return { draft: known.size === draft.composites.size ? draft : { ...draft, composites: known }, names };
  }

  #nodeReader(
    { graph, session }: Clipping,
    draft: Draft,
    keys: ReadonlyMap<number, string>,
  ): (record: SavedComponent) => DraftNode {
    const catalogue = this.#bench.catalogue(draft);
    const isPart = this.#bench.place !== undefined;
    const follow = (id: string | number): string | null => {
      if (isPart) return null;
      const isStillHere = session === this.#session && draft.nodes.has(String(id));
      return keys.get(Number(id)) ?? (isStillHere ? String(id) : null);
    };
    return (record) => {
      const { type } = record;
      if (!isPart && !catalogue.canMake(type)) {
        const saved = this.#renumbered({ ...record, id: Number(keys.get(record.id)) }, record.id, graph);
        return { type, config: record.config, placeholder: true, saved };
      }
      const given = mapRefs(catalogue.blueprintOf(type), record.config, follow);
      const config = isPart ? catalogue.readPartConfig(type, given) : catalogue.readConfig(type, given, () => true);
      return { type, config };
    };
  }

  /** A placeholder that has its new id, then its parts with theirs. */
  #renumbered(whole: SavedComponent, oldId: number, graph: SavedGraph): SavedComponent[] {
    const parts = graph.components.filter(({ parent }) => parent === oldId);
    const renumber = (part: SavedComponent): SavedComponent[] =>
      this.#renumbered({ ...part, id: this.#bench.binding.newId(), parent: whole.id }, part.id, graph);
    return [whole, ...parts.flatMap(renumber)];
  }
}

/** The composites that these nodes are, or hold at any depth. */
function compositesIn(draft: Draft, nodes: Draft["nodes"]): DraftComposite[] {
  const types = new Set(Array.from(nodes.values(), ({ type }) => type));
  for (const name of types) {
    for (const { type } of draft.composites.get(name)?.nodes.values() ?? []) types.add(type);
  }
  return [...draft.composites.values()].filter(({ name }) => types.has(name));
}

/** Moves the nodes and notes together, so that their top left is at `corner`. */
function placeAt(
  corner: Point,
  keys: ReadonlyMap<number, string>,
  { positions, notes = [] }: Clipping,
): { positions: [string, Point][]; notes: Note[] } {
  const placed = [...keys].flatMap(([id, key]) => {
    const point = getOwn(positions, String(id));
    return isPoint(point) ? [[key, point] as const] : [];
  });
  let [left, top] = [Infinity, Infinity];
  for (const { x, y } of [...placed.map(([, point]) => point), ...notes])
    [left, top] = [Math.min(left, x), Math.min(top, y)];
  const shift = ({ x, y }: Point): Point => ({ x: corner.x + x - left, y: corner.y + y - top });
  return {
    positions: placed.map(([key, point]) => [key, shift(point)]),
    notes: notes.map((note) => ({ ...note, ...shift(note) })),
  };
}
