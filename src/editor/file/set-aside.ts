import { isComposite, partTypeName } from "../../components/composite.js";
import type { Migration } from "../../components/definition.js";
import { type ComponentManager, GRAPH } from "../../components/manager.js";
import { type Blueprint, inputOf, readConfig, stateOf, timerOf } from "../../components/runtime/blueprint.js";
import type { Cell } from "../../components/runtime/cell.js";
import { compileComposite } from "../../components/runtime/composite-blueprint.js";
import type { Graph } from "../../components/runtime/graph.js";
import type { WirePlan } from "../../components/runtime/wiring.js";
import type { SavedComposite, SavedEvent, SavedGraph, SavedRecord, SavedValue } from "../../components/saved-graph.js";
import { type Reading, readValue } from "../../components/types/values.js";
import { formatVersionFor, optionsOfWire } from "../../components/wire-options.js";
import type { Warning } from "../../core/errors.js";
import { getOwn, mapValues, setOwn } from "../../core/records.js";
import { definitionOf } from "../../persistence/migrate-composites.js";
import { newName } from "../../persistence/migrate.js";
import { type LoadFilter, restoreGraph } from "../../persistence/restore.js";
import { type Fault, faultOf, type Kept, type KeptProgress, type KeptSlot, type KeptWire } from "../misfit.js";
import { type Misfit, nearestValue, problemOf } from "../misfit.js";
import { splitPath } from "../model/draft.js";

/** Loads a graph. If today's definitions refuse parts of it, it loads the rest, and gives those as misfits. */
export function restoreWhatFits(
  manager: ComponentManager,
  saved: SavedGraph,
): { warnings: Warning[]; misfits: Misfit[] } {
  try {
    return { ...restoreGraph(manager, saved), misfits: [] };
  } catch {
    const filter = new MisfitFilter(manager[GRAPH]);
    const { graph, warnings } = withoutLostParts(saved, manager[GRAPH]);
    const restored = restoreGraph(manager, { ...graph, composites: innerFirst(graph.composites) }, filter);
    return { warnings: [...warnings, ...restored.warnings], misfits: filter.misfits };
  }
}

/** A composite in code may have lost a part. A file holds no wire or config of a part's own, only how far it had run. */
function withoutLostParts(saved: SavedGraph, { registry }: Graph): { graph: SavedGraph; warnings: Warning[] } {
  const types = new Map(saved.components.map(({ id, type }) => [id, type]));
  const lost = new Set<number | undefined>();
  const messages = new Set<string>();
  for (const { id, type, parent, part } of saved.components) {
    if (lost.has(parent)) lost.add(id);
    const holder = parent === undefined ? undefined : registry.definitions.get(types.get(parent) ?? "");
    if (lost.has(id) || !holder || !isComposite(holder)) continue;
    const present = getOwn(holder.parts, part!);
    if (present && partTypeName(present) === type) continue;
    lost.add(id);
    messages.add(`${holder.name} no longer has the ${type} "${part}". That part's state and data were left out.`);
  }
  const components = saved.components.filter(({ id }) => !lost.has(id));
  const pending = saved.pending.filter(({ component }) => !lost.has(component));
  const warnings = Array.from(messages, (message) => ({ code: "unknown-field", message }));
  return { graph: { ...saved, components, pending }, warnings };
}

/** The graph with its misfits back where they were. */
export function withMisfits(authored: SavedGraph, misfits: readonly Misfit[]): SavedGraph {
  if (misfits.length === 0) return authored;
  const graph = structuredClone(authored);
  const components = new Map(graph.components.map((component) => [component.id, component]));
  for (const { composite: name, kept } of misfits) {
    const composite = graph.composites.find((each) => each.name === name);
    if (composite) {
      putIntoComposite(composite, kept);
    } else if (kept.kind === "wire") {
      const { from, output, to, input } = kept;
      graph.connections.splice(kept.index, 0, {
        from: Number(from),
        output,
        to: Number(to),
        input,
        ...optionsOfWire(kept),
      });
    } else if (kept.kind === "value") {
      const component = components.get(Number(kept.node));
      if (component) setOwn(component.config, kept.name, kept.value);
    } else if (kept.kind === "progress") {
      // A part is made anew when its composite is edited.
      const { id, type, state, data, outputs } = kept.saved;
      const component = components.get(id);
      if (component?.type !== type) continue;
      component.state = state ?? component.state;
      component.data = { ...component.data, ...data };
      component.outputs = { ...component.outputs, ...outputs };
      if (kept.event) graph.pending.push(kept.event);
    }
  }
  graph.pending.sort((a, b) => a.ticks - b.ticks);
  return { ...graph, version: formatVersionFor(graph.connections) };
}

function putIntoComposite(composite: SavedComposite, kept: Kept): void {
  if (kept.kind === "wire") {
    const wire = { from: `${kept.from}.${kept.output}`, to: `${kept.to}.${kept.input}`, ...optionsOfWire(kept) };
    composite.wires.splice(kept.index, 0, wire);
  } else if (kept.kind === "value") {
    setOwn(getOwn(composite.parts, kept.node)!.config, kept.name, kept.value);
  } else if (kept.kind === "slot") {
    addPath(composite, kept);
  }
}

/** An out-slot has one path, so one that has since been given another keeps that. */
function addPath(composite: SavedComposite, { side, shownAs, node, name }: KeptSlot): void {
  const path = `${node}.${name}`;
  if (side === "outputs") setOwn(composite.outputs, shownAs, getOwn(composite.outputs, shownAs) ?? path);
  else setOwn(composite[side], shownAs, [...(getOwn(composite[side], shownAs) ?? []), path]);
}

/** A composite can be checked only once those that it holds have been. */
function innerFirst(composites: readonly SavedComposite[]): SavedComposite[] {
  const waiting = new Map(composites.toReversed().map((composite) => [composite.name, composite]));
  const ordered: SavedComposite[] = [];
  function visit(name: string): void {
    const composite = waiting.get(name);
    if (!composite) return;
    waiting.delete(name);
    for (const { type } of Object.values(composite.parts)) visit(type);
    ordered.push(composite);
  }
  for (const { name } of composites) visit(name);
  return ordered;
}

class MisfitFilter implements LoadFilter {
  readonly misfits: Misfit[] = [];
  readonly #graph: Graph;
  #wireCount = 0;

  constructor(graph: Graph) {
    this.#graph = graph;
  }

  composite(saved: SavedComposite): SavedComposite {
    const { registry } = this.#graph;
    const blueprintOf = (part: string): Blueprint => registry.blueprintOf(getOwn(saved.parts, part)!.type);
    const hasParts = (...parts: string[]): boolean => parts.every((part) => Object.hasOwn(saved.parts, part));
    const parts = mapValues(saved.parts, (part, node) => {
      return { ...part, config: this.#fitConfig(blueprintOf(node), part.config, node, saved.name) };
    });
    // What names a part that is not there is damage, which the load goes on to report.
    const wires = saved.wires.filter((wire, index) => {
      const [[from, output], [to, input]] = [splitPath(wire.from), splitPath(wire.to)];
      const kept: KeptWire = { ...wire, kind: "wire", from, output, to, input, index };
      return !hasParts(from, to) || this.#fits(kept, faultOf(kept, blueprintOf), saved.name);
    });

    const fitted: SavedComposite = { ...saved, parts, wires, inputs: {}, outputs: {}, config: {} };
    for (const side of ["inputs", "outputs", "config"] as const) {
      for (const [shownAs, paths] of Object.entries<string | string[]>(saved[side])) {
        for (const [node, name] of [paths].flat().map(splitPath)) {
          const kept: KeptSlot = { kind: "slot", node, side, name, shownAs };
          const fault = hasParts(node) ? (faultOf(kept, blueprintOf) ?? this.#clashOf(fitted, kept)) : undefined;
          if (this.#fits(kept, fault, saved.name)) addPath(fitted, kept);
        }
      }
    }
    return fitted;
  }

  component(cell: Cell, saved: Migration, reading: Reading): Migration {
    const { blueprint } = cell;
    const { renamed } = saved;
    const fitting = (values: object, fits: (name: string, value: SavedValue) => boolean): SavedRecord =>
      Object.fromEntries(Object.entries(values as SavedRecord).filter(([name, value]) => fits(name, value)));
    const data = fitting(saved.data, (name, value) =>
      this.#fitsProgress(cell, { data: { [name]: value } }, () => {
        blueprint.data.create(cell, { [name]: value }, { ...this.#graph.dataReading, ...reading });
      }),
    );
    const outputs = fitting(saved.outputs, (old, value) => {
      const name = newName(renamed, "outputs", old);
      const slot = cell.outlets.get(name)?.slot;
      return (
        !slot ||
        this.#fitsProgress(cell, { outputs: { [name]: value } }, () => readValue(slot.type, value, slot.path, reading))
      );
    });
    const state = newName(renamed, "states", saved.state);
    const hasNoState = blueprint.composite !== undefined || (state === "" && blueprint.states.size === 0);
    const keepsState = hasNoState || this.#fitsProgress(cell, { state }, () => stateOf(blueprint, state));
    const config = cell.parent
      ? saved.config
      : this.#fitConfig(blueprint, saved.config as SavedRecord, String(cell.id));
    return { ...saved, config, data, outputs, state: keepsState ? saved.state : cell.state };
  }

  takesWire(wire: WirePlan): boolean {
    const { from, output, to, input } = wire;
    const ends = { from: String(from.id), output, to: String(to.id), input };
    const kept: KeptWire = { kind: "wire", ...ends, ...optionsOfWire(wire), index: this.#wireCount++ };
    if (from.saved || to.saved) return true;
    return this.#fits(
      kept,
      faultOf(kept, (node) => (node === ends.from ? from : to).blueprint),
    );
  }

  takesEvent(cell: Cell, event: SavedEvent, reading: Reading): boolean {
    function check(): unknown {
      if (event.timer !== undefined) return timerOf(cell.blueprint, event.timer);
      const { type, path } = inputOf(cell.blueprint, event.input!);
      return readValue(type, event.value, path, { ...reading, ignoresRanges: true });
    }
    const { timer, input, ...rest } = event;
    const named = timer === undefined ? { ...rest, input } : { ...rest, timer };
    return cell.saved !== undefined || this.#fitsProgress(cell, {}, check, named);
  }

  /** The config with the nearest value that fits in the place of each that does not. */
  #fitConfig(blueprint: Blueprint, config: SavedRecord, node: string, composite?: string): SavedRecord {
    const reading = { ref: () => null, onUnknownField: composite === undefined ? () => {} : undefined };
    // A composite's key may lead to a part with a narrower range than its own.
    const problemWith = (name: string, value: SavedValue): string | undefined =>
      problemOf(() => this.#graph.prepareConfig(blueprint, readConfig(blueprint, { [name]: value }, reading)));
    const fitted: SavedRecord = {};
    for (const [name, value] of Object.entries(config)) {
      const type = getOwn(blueprint.config.fields, name);
      const problem = problemWith(name, value);
      // A whole component's other unknown keys are left to `findUnknownKeys`.
      if (problem === undefined && (type || !this.#hasLostKey(blueprint, name))) {
        setOwn(fitted, name, value);
        continue;
      }
      const kept = { kind: "value", node, name, value } as const;
      this.#fits(kept, faultOf(kept, () => blueprint) ?? { problem: problem!, fixes: [], lasting: true }, composite);
      const nearest = type && nearestValue(type, value);
      if (nearest !== undefined && problemWith(name, nearest) === undefined) setOwn(fitted, name, nearest);
    }
    return fitted;
  }

  #hasLostKey({ name: type }: Blueprint, name: string): boolean {
    return this.misfits.some(
      ({ composite, kept }) => composite === type && kept.kind === "slot" && kept.shownAs === name,
    );
  }

  /** The parts that one slot leads to may no longer agree on its type. */
  #clashOf(composite: SavedComposite, kept: KeptSlot): Fault | undefined {
    const { side, shownAs } = kept;
    const others = side === "outputs" ? undefined : getOwn(composite[side], shownAs);
    if (!others) return undefined;
    const trial = { ...composite, wires: [], [side]: { [shownAs]: [...others, `${kept.node}.${kept.name}`] } };
    const problem = problemOf(() => compileComposite(definitionOf(trial), this.#graph.registry));
    return problem === undefined ? undefined : { problem, fixes: [], lasting: true };
  }

  #fitsProgress(cell: Cell, held: Partial<KeptProgress["saved"]>, check: () => unknown, event?: SavedEvent): boolean {
    const problem = problemOf(check);
    if (problem === undefined) return true;
    let whole = cell;
    while (whole.parent) whole = whole.parent;
    const saved = { ...held, id: cell.id, type: cell.blueprint.name };
    return this.#fits({ kind: "progress", node: String(whole.id), saved, event }, { problem, fixes: [] });
  }

  /** Sets aside what has a fault. */
  #fits(kept: Kept, fault: Fault | undefined, composite?: string): boolean {
    if (fault) this.misfits.push({ key: `misfit${this.misfits.length}`, composite, kept, ...fault });
    return !fault;
  }
}
