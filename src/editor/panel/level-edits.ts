import type { Component, Connection } from "../../components/component.js";
import { GRAPH } from "../../components/manager.js";
import type { SavedRecord, SavedValue } from "../../components/saved-graph.js";
import { getOwn } from "../../core/records.js";
import { captureIdleGraph } from "../../persistence/capture.js";
import { toJson } from "../../persistence/formats/json-text.js";
import { buildWorld } from "../../world/build-world.js";
import { liveWorld } from "../../world/live-world.js";
import { placeEntities } from "../../world/map/populate.js";
import { labelComponents } from "../../world/map/identity.js";
import { mapReferences } from "../../world/wiring/references.js";
import type { KeptWire, Wiring } from "../../world/wiring/wiring.js";
import type { World } from "../../world/world.js";
import type { Change } from "../model/host.js";

/** Turns edits of a running level into its wiring file. What the game itself does to the level never gets there. */
export class LevelEdits {
  wiring: Wiring;

  readonly #world: World;
  /** The level as its map has it. It never starts, and its components have the ids of the running ones. */
  readonly #drawn: World;
  readonly #labels: ReadonlyMap<Component, string>;
  readonly #drawnConfigs: ReadonlyMap<number, SavedRecord>;

  constructor(world: World, wiring: Wiring) {
    const { prepared, seed, manager, values, players } = liveWorld(world);
    const drawn = buildWorld(
      prepared,
      { seed, values, tickRate: manager.tickRate },
      (empty) => void placeEntities(empty),
    );
    // A player's `start` may ask for a system.
    drawn.systems.start();
    for (const _ of players) drawn.addPlayer();
    drawn.dispose();
    this.wiring = wiring;
    this.#world = world;
    this.#drawn = drawn;
    this.#labels = labelComponents(drawn);
    this.#drawnConfigs = new Map(captureIdleGraph(drawn.manager).components.map(({ id, config }) => [id, config]));
  }

  /** Undefined for what the game has spawned. */
  labelOf(component: Component): string | undefined {
    const drawn = this.#drawn.manager.get(component.id);
    if (drawn?.type !== component.type) return undefined;
    const isSame = component.removed || this.#drawn.nameOf(drawn) === this.#world.nameOf(component);
    return isSame ? this.#labels.get(drawn) : undefined;
  }

  /** Tells whether the change could be kept. One to what the map did not make cannot. */
  keep(change: Change): boolean {
    if (change.kind === "configure") return this.#configure(change.component, change.config);
    const wire = "connection" in change && keptWire(change.connection, (end) => this.labelOf(end));
    if (!wire) return false;
    return change.kind === "connect" ? this.#connect(wire) : this.#disconnect(wire);
  }

  #connect(wire: KeptWire): boolean {
    const { connect, disconnect } = this.wiring;
    const uncut = without(disconnect, wire);
    this.wiring = { ...this.wiring, ...(uncut ? { disconnect: uncut } : { connect: [...connect, wire] }) };
    return true;
  }

  #disconnect(wire: KeptWire): boolean {
    const { connect, disconnect } = this.wiring;
    const unmade = without(connect, wire);
    if (!unmade && !this.#mapHas(wire)) return false;
    this.wiring = { ...this.wiring, ...(unmade ? { connect: unmade } : { disconnect: [...disconnect, wire] }) };
    return true;
  }

  #mapHas(wire: KeptWire): boolean {
    const drawn = this.#drawn.manager.connections.flatMap(
      (each) => keptWire(each, (end) => this.#labels.get(end)) ?? [],
    );
    return drawn.some((each) => isSameWire(each, wire));
  }

  #configure(component: Component, changed: SavedRecord): boolean {
    const label = this.labelOf(component);
    if (label === undefined) return false;
    const { manager } = this.#world;
    const types = manager[GRAPH].cellOf(component).blueprint.config.fields!;
    const drawn = this.#drawnConfigs.get(component.id);
    const values = new Map(Object.entries(getOwn(this.wiring.config, label) ?? {}));
    let isWhole = true;
    const labelOfId = (id: unknown): string | null => {
      const target = manager.get(id as number);
      const targetLabel = target && this.labelOf(target);
      isWhole &&= targetLabel !== undefined;
      return targetLabel ?? null;
    };
    for (const [key, value] of Object.entries(changed)) {
      if (toJson(value) === toJson(getOwn(drawn, key) ?? null)) values.delete(key);
      else values.set(key, mapReferences(types[key], value, labelOfId) as SavedValue);
    }
    if (!isWhole) return false;

    const config = new Map(Object.entries(this.wiring.config));
    if (values.size > 0) config.set(label, Object.fromEntries(values));
    else config.delete(label);
    this.wiring = { ...this.wiring, config: Object.fromEntries(config) };
    return true;
  }
}

function keptWire(connection: Connection, labelOf: (end: Component) => string | undefined): KeptWire | undefined {
  const { output, input, when, delay } = connection;
  const [from, to] = [labelOf(connection.from), labelOf(connection.to)];
  if (from === undefined || to === undefined) return undefined;
  return { from, output, to, input, ...(when !== undefined && { when }), ...(delay !== undefined && { delay }) };
}

/** Undefined if the wire is not among them. */
function without(wires: readonly KeptWire[], wire: KeptWire): KeptWire[] | undefined {
  const index = wires.findIndex((each) => isSameWire(each, wire));
  return index < 0 ? undefined : wires.toSpliced(index, 1);
}

function isSameWire(a: KeptWire, b: KeptWire): boolean {
  const hasSameEnds = a.from.toLowerCase() === b.from.toLowerCase() && a.to.toLowerCase() === b.to.toLowerCase();
  return hasSameEnds && a.output === b.output && a.input === b.input && a.when === b.when && a.delay === b.delay;
}
