import type { Component, Connection } from "../../components/component.js";
import { GRAPH } from "../../components/manager.js";
import type { SavedRecord, SavedValue } from "../../components/saved-graph.js";
import type { PropertyType } from "../../components/types/property-type.js";
import { optionsOfWire } from "../../components/wire-options.js";
import { GuffError } from "../../core/errors.js";
import { getOwn } from "../../core/records.js";
import { toSaved } from "../../persistence/capture.js";
import { buildWorld } from "../../world/build-world.js";
import { liveWorld } from "../../world/live-world.js";
import { captureConfig, originsOf } from "../../world/map/origins.js";
import { placeEntities } from "../../world/map/populate.js";
import { labelComponents } from "../../world/map/identity.js";
import { mapReferences } from "../../world/wiring/references.js";
import { type KeptWire, NO_WIRING, type Wiring } from "../../world/wiring/wiring.js";
import type { World } from "../../world/world.js";
import { sameData } from "../model/draft.js";
import type { Change } from "../model/host.js";
import { countWire, extraIn, isSameWire, valueIn } from "./wiring-edits.js";
import type { ConfigEdit, ConfigTarget, WiringEdit, WiringTarget } from "./wiring-edits.js";

type Finder = (label: unknown) => Component | undefined;

/** A world has a manager for each level. */
const OF_MANAGER = new WeakMap<World["manager"], LevelEdits>();

/** Translates between a running level and its wiring file. What the game itself does never gets into the file. */
export class LevelEdits {
  readonly #world: World;
  /** The level as its map has it. It never starts. */
  readonly #drawn: World;
  /** By the running components' ids, which differ from the map's once a save has outlived an edit of the map. */
  readonly #idsInMap: ReadonlyMap<number, number>;
  readonly #labels: ReadonlyMap<Component, string>;
  /** By label. References in them are labels too. */
  readonly #drawnConfigs: ReadonlyMap<string, SavedRecord>;
  readonly #drawnWires: readonly KeptWire[];

  static of(world: World): LevelEdits {
    if (!OF_MANAGER.has(world.manager)) OF_MANAGER.set(world.manager, new LevelEdits(world));
    return OF_MANAGER.get(world.manager)!;
  }

  private constructor(world: World) {
    const { prepared, seed, manager, values, players } = liveWorld(world);
    const drawn = buildWorld(prepared, { seed, values, tickRate: manager.tickRate }, (empty) => {
      placeEntities(empty);
      // A player's `start` may ask for a system.
      empty.systems.start();
      for (const _ of players) empty.addPlayer();
    });
    drawn.dispose();
    this.#world = world;
    this.#drawn = drawn;
    this.#labels = labelComponents(drawn);
    const origins = originsOf.get(world)?.entities ?? drawn.manager.components.map(({ id }) => ({ id, idInMap: id }));
    this.#idsInMap = new Map(origins.map(({ id, idInMap }) => [id, idInMap]));
    const labelOfId = (id: unknown): string | null => this.#labels.get(drawn.manager.get(id as number)!) ?? null;
    const configOf = (component: Component): SavedRecord => {
      const cell = drawn.manager[GRAPH].cellOf(component);
      return mapReferences(cell.blueprint.config, captureConfig(cell), labelOfId) as SavedRecord;
    };
    this.#drawnConfigs = new Map(Array.from(this.#labels, ([component, label]) => [label, configOf(component)]));
    this.#drawnWires = drawn.manager.connections.flatMap(
      (each) => keptWire(each, (end) => this.#labels.get(end)) ?? [],
    );
  }

  /** Undefined for what the game has spawned. */
  labelOf(component: Component): string | undefined {
    const id = this.#idsInMap.get(component.id);
    const drawn = id === undefined ? undefined : this.#drawn.manager.get(id);
    return drawn?.type === component.type ? this.#labels.get(drawn) : undefined;
  }

  /**
   * The edits that keep some changes. `isWhole` is false if one was to what the map did not make, and cannot be kept.
   * `wiring` is the level's so far, if that is known.
   */
  describe(changes: readonly Change[], wiring: Wiring | undefined): { edits: WiringEdit[]; isWhole: boolean } {
    const wiresOf = (kind: Change["kind"]): KeptWire[] =>
      changes.flatMap(
        (change) => (change.kind === kind && "connection" in change && this.#wireOf(change.connection)) || [],
      );
    const [made, cut] = [wiresOf("connect"), wiresOf("disconnect")];

    const described = changes.map((change): WiringEdit[] | undefined => {
      if (change.kind === "configure") return this.#configEdits(change.component, change.config, wiring ?? NO_WIRING);
      const wire = "connection" in change && this.#wireOf(change.connection);
      if (!wire) return undefined;
      const gained = countWire(made, wire) - countWire(cut, wire);
      if (gained === 0) return change.kind === "connect" ? [{ wire }] : [];
      const [drawn, running] = [countWire(this.#drawnWires, wire), this.#connectionsOf(wire).length];
      const isGamesOwn = gained < 0 && wiring !== undefined && drawn + extraIn(wiring, wire) <= 0;
      return isGamesOwn ? undefined : [{ wire, extra: running - drawn }];
    });
    return { edits: described.flatMap((edits) => edits ?? []), isWhole: !described.includes(undefined) };
  }

  /** Makes some keys and wires of the running level as a wiring has them, after another page has edited them. */
  match(wiring: Wiring, targets: readonly WiringTarget[]): void {
    const components = new Map<string | undefined, Component>(
      this.#world.manager.components.map((component) => [this.labelOf(component)?.toLowerCase(), component]),
    );
    const find = (label: unknown): Component | undefined => components.get(String(label).toLowerCase());
    for (const target of targets) {
      try {
        if ("wire" in target) this.#matchWire(target.wire, wiring, find);
        else this.#matchConfig(target, wiring, find);
      } catch (error) {
        // The entry does not fit this level's definitions, and the next load warns of it.
        if (!(error instanceof GuffError)) throw error;
      }
    }
  }

  #matchWire(wire: KeptWire, wiring: Wiring, find: Finder): void {
    const { manager } = this.#world;
    const { output, input } = wire;
    const [from, to] = [find(wire.from), find(wire.to)];
    if (!from || !to) return;
    const wanted = Math.max(countWire(this.#drawnWires, wire) + extraIn(wiring, wire), 0);
    const present = this.#connectionsOf(wire);
    for (const connection of present.slice(wanted)) manager.disconnect(connection);
    for (let count = present.length; count < wanted; count++) {
      manager.connect(from, output, to, input as never, optionsOfWire(wire) as never);
    }
  }

  #matchConfig(target: ConfigTarget, wiring: Wiring, find: Finder): void {
    const { manager } = this.#world;
    const { key } = target;
    const component = find(target.entity);
    const type = component && getOwn(this.#typesOf(component), key);
    if (!component || !type) return;
    const entry = valueIn(wiring, target);
    const value = entry === undefined ? getOwn(this.#drawnConfigs.get(this.labelOf(component)!), key) : entry;
    const wanted = mapReferences(type, value, (label) => find(label)?.id ?? null);
    if (sameData(wanted, toSaved(type, getOwn(manager[GRAPH].cellOf(component).config, key)))) return;
    manager.reconfigure(component, { [key]: mapReferences(type, wanted, (id) => manager.get(id as number) ?? null) });
  }

  #configEdits(component: Component, changed: SavedRecord, wiring: Wiring): ConfigEdit[] | undefined {
    const entity = this.labelOf(component);
    if (entity === undefined) return undefined;
    const types = this.#typesOf(component);
    const drawn = this.#drawnConfigs.get(entity);
    let isWhole = true;
    const labelOfId = (id: unknown): string | null => {
      const target = this.#world.manager.get(id as number);
      const label = target && this.labelOf(target);
      isWhole &&= label !== undefined;
      return label ?? null;
    };
    const edits = Object.entries(changed).map(([key, value]): ConfigEdit => {
      const was = valueIn(wiring, { entity, key });
      const edit = { entity, key, ...(was !== undefined && { was }) };
      const labelled = mapReferences(types[key], value, labelOfId) as SavedValue;
      return sameData(labelled, getOwn(drawn, key) ?? null) ? edit : { ...edit, value: labelled };
    });
    return isWhole ? edits : undefined;
  }

  #typesOf(component: Component): Readonly<Record<string, PropertyType>> {
    return this.#world.manager[GRAPH].cellOf(component).blueprint.config.fields!;
  }

  #wireOf(connection: Connection): KeptWire | undefined {
    return keptWire(connection, (end) => this.labelOf(end));
  }

  #connectionsOf(wire: KeptWire): Connection[] {
    return this.#world.manager.connections.filter((connection) => {
      const kept = this.#wireOf(connection);
      return kept !== undefined && isSameWire(kept, wire);
    });
  }
}

function keptWire(connection: Connection, labelOf: (end: Component) => string | undefined): KeptWire | undefined {
  const { output, input } = connection;
  const [from, to] = [labelOf(connection.from), labelOf(connection.to)];
  if (from === undefined || to === undefined) return undefined;
  return { from, output, to, input, ...optionsOfWire(connection) };
}
