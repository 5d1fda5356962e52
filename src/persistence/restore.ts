import { messageOf, GuffError, type Warning } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { describeChoices } from "../core/suggest.js";
import { type ComponentDefinition, defineComponent, type Migration } from "../components/definition.js";
import { type ComponentManager, GRAPH } from "../components/manager.js";
import {
  type Blueprint,
  checkSeconds,
  checkWire,
  compileComponent,
  readConfig,
  stateOf,
  timerOf,
} from "../components/runtime/blueprint.js";
import { type Cell, Link } from "../components/runtime/cell.js";
import type { Graph } from "../components/runtime/graph.js";
import { linksInto, type WirePlan } from "../components/runtime/wiring.js";
import { within } from "../components/runtime/within.js";
import { type Reading, readValue } from "../components/types/values.js";
import { CompositeMigrator } from "./migrate-composites.js";
import { hasLostMixin, migrate, newName } from "./migrate.js";
import { FORMAT_VERSION } from "../components/saved-graph.js";
import type {
  SavedComponent,
  SavedComposite,
  SavedConnection,
  SavedEvent,
  SavedGraph,
} from "../components/saved-graph.js";
import { optionsOfWire } from "../components/wire-options.js";
import { checkUnfoldedCount } from "./unfolded-count.js";

/** Sees each piece of a save once it has been migrated, and may hold back what would fail the load. */
export interface LoadFilter {
  composite(saved: SavedComposite): SavedComposite;
  component(cell: Cell, saved: Migration, reading: Reading): Migration;
  takesWire(wire: WirePlan): boolean;
  takesEvent(cell: Cell, event: SavedEvent, reading: Reading): boolean;
}

/** Fills an empty manager from a graph of the right form, firing nothing. On failure the manager is as it was. */
export function restoreGraph(
  manager: ComponentManager,
  saved: SavedGraph,
  filter?: LoadFilter,
): { warnings: Warning[] } {
  const graph = manager[GRAPH];
  if (graph.cells.size > 0 || graph.messenger.dispatcher.busy) {
    throw new GuffError(
      "manager-not-empty",
      `A graph loads into an empty manager, and this one holds ${graph.cells.size} components.`,
    );
  }
  const { schedule } = graph.messenger;
  const [nextId, now] = [graph.nextId, schedule.now];
  graph.parked.length = 0;
  try {
    return { warnings: graph.registry.atomically(() => new Restorer(graph, saved, filter).restore()) };
  } catch (error) {
    for (const cell of graph.cells.values()) graph.remove(cell);
    graph.parked.length = 0;
    [graph.nextId, schedule.now] = [nextId, now];
    throw error;
  }
}

/** Gives a graph saved components, firing nothing. One whose id it has is filled afresh. They may refer to any that it has. */
export function restoreComponents(graph: Graph, components: SavedComponent[], pending: SavedEvent[]): void {
  const { tickRate, now: ticks } = graph.messenger.schedule;
  const frame = { version: FORMAT_VERSION, tickRate, ticks, nextId: graph.nextId };
  new Restorer(graph, { ...frame, composites: [], components, connections: [], pending }).restore();
}

class Restorer {
  readonly #graph: Graph;
  readonly #saved: SavedGraph;
  readonly #filter: LoadFilter | undefined;
  readonly #warnings = new Map<string, Warning>();
  /** The saved parts of each composite, by its id and their names. */
  readonly #parts = new Map<number, Map<string, SavedComponent>>();
  readonly #renamed = new Map<Cell, Migration["renamed"]>();
  /** Those whose definition has lost one of its `with`, and so may lack states, slots and timers that were saved. */
  readonly #reduced = new Set<Cell | undefined>();
  readonly #blanks = new Map<string, Blueprint>();
  readonly #reading: Reading;
  readonly #composites: CompositeMigrator;
  /** Copies of the pending events, whose values migrations may change. */
  readonly #pending: SavedEvent[];
  readonly #messagesTo = new Map<number, SavedEvent[]>();

  constructor(graph: Graph, saved: SavedGraph, filter?: LoadFilter) {
    this.#graph = graph;
    this.#filter = filter;
    this.#saved = saved;
    this.#composites = new CompositeMigrator(graph.registry, saved);
    this.#pending = saved.pending.map((event) => ({ ...event }));
    for (const event of this.#pending) {
      if (event.input === undefined) continue;
      if (!this.#messagesTo.has(event.component)) this.#messagesTo.set(event.component, []);
      this.#messagesTo.get(event.component)!.push(event);
    }
    this.#reading = {
      ref: (id) => this.#ref(id as number),
      fillsGaps: true,
      onUnknownField: (message) => this.#warn("unknown-field", `${message} It was left out.`),
    };
  }

  restore(): Warning[] {
    const { composites, components, connections, ticks } = this.#saved;
    this.#graph.messenger.schedule.now = ticks;

    each(composites, "composites", (saved) => this.#composites.register(saved, this.#filter));
    this.#indexIds();
    checkUnfoldedCount(this.#graph, components, this.#parts);
    each(components, "components", (saved) => saved.parent === undefined && this.#build(saved));
    // References may point forwards, so values wait until every component exists.
    each(components, "components", (saved) => this.#fill(saved));
    each(connections, "connections", (saved) => this.#unlessLost([saved.from, saved.to], () => this.#connect(saved)));
    each(this.#pending, "pending", (saved) => this.#unlessLost([saved.component], () => this.#schedule(saved)));
    return [...this.#warnings.values()];
  }

  #indexIds(): void {
    const ids = new Set<number>();
    let { nextId } = this.#saved;
    each(this.#saved.components, "components", (saved) => {
      const { id, parent, part } = saved;
      if (ids.has(id)) throw badGraph(`Another component has the id ${id} too.`);
      ids.add(id);
      nextId = Math.max(nextId, id + 1);
      if (parent === undefined) return;

      const siblings = this.#parts.get(parent) ?? new Map<string, SavedComponent>();
      if (siblings.has(part!)) throw badGraph(`Component ${parent} has another part named "${part}".`);
      this.#parts.set(parent, siblings.set(part!, saved));
    });
    this.#graph.nextId = nextId;
  }

  #build(saved: SavedComponent): void {
    const { registry, cells } = this.#graph;
    if (cells.has(saved.id)) return;
    const [missing] = registry.missing(saved.type);
    if (missing === undefined) {
      const blueprint = registry.blueprintOf(saved.type);
      const partIds = (composite: Cell, part: string) => this.#parts.get(composite.id)?.get(part)?.id;
      this.#graph.build(blueprint, blueprint.config.default, saved.id, partIds);
      return;
    }

    if (!this.#blanks.has(saved.type)) {
      const cause = missing === saved.type ? "is not registered" : `holds a "${missing}", which is not registered`;
      const advice = describeChoices(missing, registry.definitions.keys());
      this.#warn(
        "unknown-type",
        `The type "${saved.type}" ${cause}; its components are kept as placeholders. ${advice}`,
      );
    }
    this.#buildPlaceholder(saved, undefined, 0);
  }

  #buildPlaceholder(saved: SavedComponent, parent: Cell | undefined, depth: number): Cell {
    if (depth > LIMITS.compositeDepth) throw badGraph(`Its parts nest over ${LIMITS.compositeDepth} deep.`);
    const { type: name } = saved;
    const blank =
      this.#blanks.get(name) ??
      compileComponent(defineComponent({ name }) as ComponentDefinition, this.#graph.registry);
    this.#blanks.set(name, blank);

    const cell = this.#graph.build(blank, Object.freeze(structuredClone(saved.config)), saved.id, undefined, parent);
    cell.saved = saved;
    cell.state = saved.state ?? "";
    cell.self.data = Object.freeze(structuredClone(saved.data));
    const parts = this.#parts.get(saved.id);
    if (parts)
      cell.parts = new Map([...parts].map(([key, part]) => [key, this.#buildPlaceholder(part, cell, depth + 1)]));
    return cell;
  }

  #fill(saved: SavedComponent): void {
    const cell = this.#graph.cells.get(saved.id);
    if (!cell) throw badGraph(`Component ${saved.parent} is not a composite with a part "${saved.part}".`);
    if (cell.saved) return;
    const { blueprint } = cell;
    const { name } = blueprint;
    if (name !== saved.type)
      throw badGraph(`The part "${saved.part}" was saved as a ${saved.type}, but is now a ${name}.`);

    const messages = this.#messagesTo.get(saved.id);
    const current = cell.parent ? saved : this.#composites.withCurrentConfig(saved);
    const migrated = migrate(current, blueprint, messages);
    const { state, config, data, outputs, renamed } =
      this.#filter?.component(cell, migrated, this.#reading) ?? migrated;
    if (Object.keys(renamed).length > 0) this.#renamed.set(cell, renamed);
    if (hasLostMixin(saved, blueprint)) this.#reduced.add(cell);
    if (!cell.parent) this.#graph.prepareConfig(blueprint, readConfig(blueprint, config, this.#reading))(cell);
    // What a migration makes of a part's empty config is not the file's fault, and is not used.
    else if (Object.keys(saved.config).length > 0)
      throw badGraph("A part has no config of its own: set it in its composite.");
    cell.self.data = blueprint.data.create(cell, data, { ...this.#graph.dataReading, ...this.#reading });
    if (!blueprint.composite && (state !== "" || blueprint.states.size > 0)) {
      const renamedState = newName(renamed, "states", state);
      this.#unlessLost([saved.id], () => {
        stateOf(blueprint, renamedState);
        cell.state = cell.stateOutlet.last = renamedState;
      });
    }

    for (const [output, value] of Object.entries(outputs)) {
      const outlet = cell.outlets.get(newName(renamed, "outputs", output));
      if (outlet && outlet !== cell.stateOutlet)
        outlet.last = readValue(outlet.slot.type, value, outlet.slot.path, this.#reading);
      else this.#warn("unknown-field", `${name} has no output "${output}". Its last value was left out.`);
    }
  }

  #connect(saved: SavedConnection): void {
    const [from, to] = [this.#cell(saved.from), this.#cell(saved.to)];
    if (from.parent || to.parent) throw badGraph("A wire cannot reach into a composite.");
    const renamed = this.#renamed.get(from);
    const output = newName(renamed, "outputs", saved.output);
    const input = newName(this.#renamed.get(to), "inputs", saved.input);
    const when =
      saved.when === undefined ? undefined : newName(this.#renamed.get(emitterOf(from, output)), "states", saved.when);
    const options = { ...optionsOfWire(saved), when };

    if (this.#filter?.takesWire({ from, output, to, input, ...options }) === false) return;
    if (!from.saved && !to.saved) checkWire(from.blueprint, output, to.blueprint, input, options);
    else checkSeconds(saved.delay ?? 0, "A wire's delay");
    this.#graph.connect({ from, output, to, input, ...options });
  }

  #schedule(event: SavedEvent): void {
    const { schedule } = this.#graph.messenger;
    const cell = this.#cell(event.component);
    const { tickRate } = this.#saved;
    const ticks = tickRate === schedule.tickRate ? event.ticks : schedule.ticksFor(event.ticks / tickRate);
    const renamed = this.#renamed.get(cell);
    const timer = event.timer && newName(renamed, "timers", event.timer);
    const input = event.input && newName(renamed, "inputs", event.input);

    if (this.#filter?.takesEvent(cell, { ...event, timer, input }, this.#reading) === false) return;
    if (cell.saved) {
      this.#graph.parked.push({ event: { ...event, ticks }, serial: schedule.nextSerial() });
    } else if (timer !== undefined) {
      schedule.setTimer(ticks, new Link(cell, timerOf(cell.blueprint, timer)), timer);
    } else {
      const from = event.from === undefined ? undefined : this.#graph.cells.get(event.from);
      for (const link of linksInto(cell, input!)) {
        const { type, path } = link.input!;
        // A value beyond the in-slot's range fails when it arrives, as it would have without the save.
        const value = readValue(type, event.value, path, { ...this.#reading, ignoresRanges: true });
        schedule.addMessage(ticks, link, value, from);
      }
    }
  }

  /** A definition that has left a `with` has no `migrate` left to clear up after it, so what it declared is dropped. */
  #unlessLost(ids: readonly number[], restore: () => void): void {
    try {
      restore();
    } catch (error) {
      if (!ids.some((id) => this.#reduced.has(this.#graph.cells.get(id)))) throw error;
      this.#warn("unknown-field", `${messageOf(error)} It was left out.`);
    }
  }

  /** A placeholder saves back unchanged, so it may name a component that was removed while its type was unknown. */
  #ref(id: number): unknown {
    const cell = this.#graph.cells.get(id);
    if (cell) return cell.self;
    const wasGivenOut = Number.isInteger(id) && id >= 1 && id < this.#saved.nextId;
    if (!wasGivenOut) return undefined;
    this.#warn("removed-component", `Component ${id} is no longer in the graph. References to it are now null.`);
    return null;
  }

  #cell(id: number): Cell {
    const cell = this.#graph.cells.get(id);
    if (!cell) throw badGraph(`There is no component with the id ${id}.`);
    return cell;
  }

  #warn(code: string, message: string): void {
    this.#warnings.set(message, { code, message });
  }
}

function emitterOf(cell: Cell, output: string): Cell {
  const inner = cell.blueprint.outputs.get(output)?.inner[0];
  return inner ? emitterOf(cell.parts!.get(inner.part)!, inner.name) : cell;
}

function each<T>(items: readonly T[], list: string, visit: (item: T) => unknown): void {
  items.forEach((item, index) => within(`${list}[${index}]`, () => visit(item)));
}

function badGraph(message: string): GuffError {
  return new GuffError("inconsistent-graph", message);
}
