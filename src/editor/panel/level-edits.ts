/**
 * Translates between a running level and its wiring file. What the game itself does never gets into the file.
 *
 * It knows the level twice over, as graphs that have not been played: as the map alone has it, and with its wiring. An
 * edit on the canvas is made in the second. How that differs from the first, before and after, gives the edits of the
 * file. `level-update.ts` then brings the new wiring into the running world.
 */
import type { Definition } from "../../components/definition.js";
import { GRAPH } from "../../components/manager.js";
import type { SavedComposite, SavedRecord } from "../../components/saved-graph.js";
import { optionsOfWire } from "../../components/wire-options.js";
import { getOwn, mapValues } from "../../core/records.js";
import { Scope } from "../../core/scope.js";
import { DEGREE } from "../../level/entity-keys.js";
import { isEntity, placementOf } from "../../world/entity-handle.js";
import { type LiveWorld, liveWorld } from "../../world/live-world.js";
import { pairByIdentity } from "../../world/map/identity.js";
import { bodyOf, type Origin, type Origins, originsOf } from "../../world/map/origins.js";
import type { FreshLevel } from "../../world/saves/fresh-level.js";
import { loadExtras } from "../../world/wiring/level-parts.js";
import { type KeptWire, NO_WIRING, type Pose, type Wiring } from "../../world/wiring/wiring.js";
import type { World } from "../../world/world.js";
import { Catalogue } from "../model/catalogue.js";
import { isInCode, savedComposite } from "../model/composite-data.js";
import { type Draft, type DraftNode, graphWire, sameData } from "../model/draft.js";
import type { AuthoredGraph, Returning } from "../model/host.js";
import { mapRefs, refsIn } from "../model/refs.js";
import type { DeletedEntity } from "../session.js";
import { drawAside, labelIn, LevelUpdate, type Updated, withWiring } from "./level-update.js";
import { editsBetween, withoutWires, type WiringEdit } from "./wiring-edits.js";

/** Turning radians into degrees leaves a little noise. */
const ANGLE_STEPS = 1e6;
const NOTHING_UPDATED: Updated = { reconfigured: [], systems: [], errors: [] };

/** A world has a manager for each level. */
const OF_MANAGER = new WeakMap<World["manager"], LevelEdits>();

export interface Described {
  readonly edits: readonly WiringEdit[];
  /** False if a part of the change was to what the game made, and cannot be kept. */
  readonly isWhole: boolean;
  /** The nodes' keys, by their lower-case labels. */
  readonly keys: ReadonlyMap<string, string>;
}

export class LevelEdits {
  /** The level's. Its world has another once it has gone on. */
  readonly manager: World["manager"];
  readonly #world: LiveWorld;
  readonly #extras: readonly Definition[];
  /** The level without its wiring. Its keys are labels. */
  readonly #inMap: AuthoredGraph;
  /** By key. Those of deleted nodes stay, for an undo. */
  readonly #labels = new Map<string, string>();
  /** By key. The canvas asks for each several times a second. */
  readonly #mapConfigs = new Map<string, SavedRecord | undefined>();
  #authored!: AuthoredGraph;
  /** What `#authored` was made from. */
  #origins: Origins | undefined;

  static async of(given: World): Promise<LevelEdits> {
    const world = liveWorld(given);
    const { parts } = world.prepared;
    const extras = await loadExtras(parts.ofGame ?? parts, new Set(Object.keys(parts.builtIns.extras)));
    if (!OF_MANAGER.has(world.manager)) OF_MANAGER.set(world.manager, new LevelEdits(world, extras));
    return OF_MANAGER.get(world.manager)!;
  }

  private constructor(world: LiveWorld, extras: readonly Definition[]) {
    this.manager = world.manager;
    this.#world = world;
    this.#extras = extras;
    for (const extra of extras) world.manager.register(extra);
    // With the file's own entities, since their names count in the labels of the map's.
    const { composites, add } = this.wiring;
    this.#inMap = this.#aside({ ...NO_WIRING, composites, add }, true, (fresh) => {
      const { nodes, wires } = graphOf(fresh, (origin) => labelIn(fresh, origin));
      return { nodes: new Map([...nodes].filter(([, { added }]) => !added)), wires };
    });
    this.#recognise();
  }

  /** As the running level has it. */
  get wiring(): Wiring {
    return this.#world.prepared.wiring ?? NO_WIRING;
  }

  /** The level with its wiring, before any play. Its keys are the running components' ids. */
  authored(): AuthoredGraph {
    if (originsOf.get(this.#world) !== this.#origins && this.#world.manager === this.manager) this.#recognise();
    return this.#authored;
  }

  /** Undefined for what the game has spawned. */
  labelOf(key: string): string | undefined {
    return this.#labels.get(key);
  }

  /** Undefined for what the map did not make. */
  mapConfigOf(key: string): SavedRecord | undefined {
    if (!this.#mapConfigs.has(key)) this.#mapConfigs.set(key, this.#readMapConfig(key));
    return this.#mapConfigs.get(key);
  }

  #readMapConfig(key: string): SavedRecord | undefined {
    const node = this.#authored.nodes.get(key)?.added ? undefined : this.#inMap.nodes.get(this.#labels.get(key)!);
    const { registry } = this.manager[GRAPH];
    if (!node || registry.missing(node.type).length > 0) return undefined;
    const keyOf = (label: unknown) => [...this.#authored.nodes.keys()].find((each) => this.#labels.get(each) === label);
    return mapRefs(registry.blueprintOf(node.type), node.config, (label) => keyOf(label) ?? null);
  }

  /** The map's entities that the wiring removes. */
  deleted(): DeletedEntity[] {
    const removed = new Set(this.wiring.remove?.map((label) => label.toLowerCase()));
    if (removed.size === 0) return [];
    const entries = [...this.#inMap.nodes].filter(([label]) => removed.has(label.toLowerCase()));
    return entries.map(([label, { type }]) => ({ label, type }));
  }

  /** A deleted entity as the map has it. A reference that its deletion emptied names it again. */
  returning(label: string, draft: Draft): Returning {
    const { registry } = this.manager[GRAPH];
    const key = this.#keyForNew(label);
    this.#labels.set(key, label);
    const present = [...this.authored().nodes].filter(([, { added }]) => !added).map(([each]) => each);
    const keys = new Map([...present, key].map((each) => [this.#labels.get(each)!, each]));
    const withKeys = ({ type, config }: DraftNode): SavedRecord =>
      mapRefs(registry.blueprintOf(type), config, (ref) => keys.get(String(ref)) ?? null);

    const own = this.#inMap.nodes.get(label)!;
    const nodes = new Map([[key, { ...own, config: withKeys(own) }]]);
    for (const other of present) {
      const [node, inMap] = [draft.nodes.get(other)!, this.#inMap.nodes.get(this.#labels.get(other)!)];
      if (!inMap || node.placeholder || !refsIn(registry.blueprintOf(node.type), inMap.config).includes(label))
        continue;
      const [emptied, whole] = [this.mapConfigOf(other), withKeys(inMap)];
      const config = mapValues(node.config, (value, name) =>
        sameData(value, getOwn(emptied, name)) ? whole[name] : value,
      );
      nodes.set(other, { ...node, config });
    }
    const wires = this.#inMap.wires
      .filter(({ from, to }) => (from === label || to === label) && keys.has(from) && keys.has(to))
      .map((wire) => ({ ...wire, from: keys.get(wire.from)!, to: keys.get(wire.to)! }));
    return { key, nodes, wires };
  }

  /** One of the map's entities takes the key that it had, which steps to undo may name. */
  #keyForNew(label: string): string {
    const former = this.#inMap.nodes.has(label) && [...this.#labels].findLast(([, each]) => each === label);
    return former ? former[0] : String(this.manager[GRAPH].nextId++);
  }

  /** The edits that keep a change of the draft. `file` is the wiring on disk, if that is known. */
  describe(before: Draft, after: Draft, file = this.wiring): Described {
    const { manager } = this.#world;
    const [old, now] = [new Catalogue(manager, before, before), new Catalogue(manager, before, after)];
    const { graph, isWhole } = this.#edited(before, after, now);
    const inFile = new Set(this.wiring.composites?.map(({ name }) => name));
    const changed = [...after.composites.keys()].filter(
      (name) => after.composites.get(name) !== before.composites.get(name),
    );
    const used = Array.from(graph.nodes.values(), ({ type }) => type);
    const edits = editsBetween(
      this.#wiringOf(this.authored(), compositesOf(before, inFile, old), old),
      this.#wiringOf(graph, compositesOf(after, [...inFile, ...changed, ...used], now), now),
      file,
    );
    return { edits, isWhole, keys: this.#keysIn(graph) };
  }

  /** Gives the running level another wiring. `keys` says which nodes its new entities are. */
  update(wiring: Wiring, keys: Described["keys"] = this.#keysIn(this.authored())): Updated {
    return sameData(wiring, this.wiring) ? NOTHING_UPDATED : this.#rebuild(wiring, keys);
  }

  #rebuild(wiring: Wiring, keys: Described["keys"]): Updated {
    const world = this.#world;
    return this.#aside(wiring, world.isClient, (fresh, scope) => {
      const idOf = (label: string): number => Number(keys.get(label.toLowerCase()) ?? this.#keyForNew(label));
      const ids = new Map(fresh.origins.entities.map((origin) => [origin.id, idOf(labelIn(fresh, origin))]));
      // A client shows what its server plays, and the development server starts its rooms afresh.
      const updated = world.isClient ? NOTHING_UPDATED : new LevelUpdate(world, fresh, ids, scope).run();
      world.prepared = fresh.world.prepared;
      this.#take(fresh, ids);
      return updated;
    });
  }

  /** Call it before a rewind. It gives what brings the present wiring back, with the same keys for the same nodes. */
  keepOverRewind(): () => Updated {
    const [wiring, keys] = [this.wiring, this.#keysIn(this.authored())];
    return () => {
      const graph = this.manager[GRAPH];
      // An undo may bring a deleted node back, so the game must spawn nothing under any of their ids.
      for (const key of this.#labels.keys()) graph.nextId = Math.max(graph.nextId, Number(key) + 1);
      // An entity that was deleted and added again is the same in the file, and another node.
      const hasSameKeys = () => [...this.#keysIn(this.authored())].every(([label, key]) => keys.get(label) === key);
      return sameData(wiring, this.wiring) && hasSameKeys() ? NOTHING_UPDATED : this.#rebuild(wiring, keys);
    };
  }

  /** Finds out which running component each of the level's entities is. A save may have outlived an edit of the map. */
  #recognise(): void {
    const world = this.#world;
    this.#aside(this.wiring, true, (fresh) => {
      const { entities } = fresh.origins;
      const pairs = pairByIdentity(entities, originsOf.get(world)?.entities ?? entities);
      this.#take(fresh, new Map(Array.from(pairs, ([{ id }, running]) => [id, running.id])));
    });
    // A run from before a reload may have spawned something under an id that was the level's.
    const { cells } = this.manager[GRAPH];
    for (const key of this.#labels.keys())
      if (cells.has(Number(key)) && !this.#authored.nodes.has(key)) this.#labels.delete(key);
  }

  #take(fresh: FreshLevel, ids: ReadonlyMap<number, number>): void {
    this.#origins = originsOf.get(this.#world);
    this.#mapConfigs.clear();
    this.#authored = graphOf(fresh, ({ id }) => ids.get(id)?.toString());
    for (const origin of fresh.origins.entities) {
      if (ids.has(origin.id)) this.#labels.set(String(ids.get(origin.id)), labelIn(fresh, origin));
    }
  }

  #aside<Result>(wiring: Wiring, muted: boolean, use: (fresh: FreshLevel, scope: Scope) => Result): Result {
    const scope = new Scope();
    try {
      const prepared = withWiring(this.#world.prepared, wiring, this.#extras);
      return use(drawAside(this.#world, prepared, scope, { muted }), scope);
    } finally {
      scope.dispose();
    }
  }

  #labelIn({ nodes }: AuthoredGraph, key: string): string {
    const node = nodes.get(key)!;
    return node.added ? node.name! : this.#labels.get(key)!;
  }

  #keysIn(graph: AuthoredGraph): Map<string, string> {
    return new Map(Array.from(graph.nodes.keys(), (key) => [this.#labelIn(graph, key).toLowerCase(), key]));
  }

  /** The authored graph with an edit of the draft. The draft also holds what the game has spawned, wired and set. */
  #edited(before: Draft, after: Draft, catalogue: Catalogue): { graph: AuthoredGraph; isWhole: boolean } {
    const authored = this.authored();
    const isAuthored = (key: string): boolean =>
      after.nodes.has(key) && (after.nodes.get(key)!.added === true || this.#labels.has(key));
    let isWhole = true;

    const nodes = new Map<string, DraftNode>();
    for (const [key, node] of after.nodes) {
      const [shown, kept] = [before.nodes.get(key), authored.nodes.get(key)];
      if (!isAuthored(key) || node.placeholder) {
        isWhole &&= shown === node;
        continue;
      }
      const blueprint = catalogue.blueprintOf(node.type);
      const config = mapValues(node.config, (value, name) => {
        const held = getOwn(kept?.config, name);
        if (held !== undefined && sameData(value, getOwn(shown?.config, name))) return held;
        if (refsIn(blueprint, { [name]: value }).every(isAuthored)) return value;
        isWhole = false;
        return held ?? value;
      });
      nodes.set(key, { ...node, config: mapRefs(blueprint, config, (ref) => (isAuthored(String(ref)) ? ref : null)) });
    }

    const [shown, wanted] = [[...before.wires.values()], [...after.wires.values()]];
    const isPossible = ({ from, to }: KeptWire): boolean => nodes.has(from) && nodes.has(to);
    const hidden = withoutWires(authored.wires, shown);
    const gamesOwn = withoutWires(shown, authored.wires);
    const [made, cut] = [withoutWires(wanted, shown), withoutWires(shown, wanted)];
    isWhole &&= made.every(isPossible) && withoutWires(cut.filter(isPossible), authored.wires).length === 0;
    isWhole &&= cut.every(({ from, to }) => [from, to].every((key) => nodes.has(key) || !after.nodes.has(key)));
    // Making a wire that the game has cut brings back the level's own.
    const wires = [...withoutWires(wanted, gamesOwn), ...withoutWires(hidden, made)].filter(isPossible);
    return { graph: { nodes, wires }, isWhole };
  }

  /** How a graph differs from the map. */
  #wiringOf(graph: AuthoredGraph, composites: SavedComposite[], catalogue: Catalogue): Wiring {
    const label = (key: unknown): string => this.#labelIn(graph, String(key));
    const [add, move, config] = [new Map(), new Map(), new Map()];
    for (const [key, node] of graph.nodes) {
      const inMap = node.added ? undefined : this.#inMap.nodes.get(label(key));
      const pose = differences(node.pose ?? {}, inMap?.pose ?? { yaw: 0, pitch: 0 });
      if (node.added) add.set(node.name, { type: node.type, ...pose });
      else if (inMap && Object.keys(pose).length > 0) move.set(label(key), pose);
      const labelled = mapRefs(catalogue.blueprintOf(node.type), node.config, label);
      config.set(label(key), differences(labelled, inMap?.config ?? catalogue.readConfig(node.type, {}, () => false)));
    }
    const present = new Set(Array.from(graph.nodes.keys(), label));
    const wires = graph.wires.map((wire) => keptWire({ ...wire, from: label(wire.from), to: label(wire.to) }));
    const mapWires = this.#inMap.wires.filter(({ from, to }) => present.has(from) && present.has(to)).map(keptWire);
    return {
      composites,
      remove: [...this.#inMap.nodes.keys()].filter((each) => !present.has(each)),
      move: Object.fromEntries(move),
      add: Object.fromEntries(add),
      config: Object.fromEntries(config),
      disconnect: withoutWires(mapWires, wires),
      connect: withoutWires(wires, mapWires),
    };
  }
}

/** A level that has been loaded aside, as nodes and wires. An origin without a key is left out. */
function graphOf(fresh: FreshLevel, keyOf: (origin: Origin) => string | undefined): AuthoredGraph {
  const { entities, wires } = fresh.origins;
  const keys = new Map(entities.map((origin) => [origin.id, keyOf(origin)]));
  const nodes = new Map<string, DraftNode>();
  for (const origin of entities) {
    const { id, type, name } = origin;
    const key = keys.get(id);
    if (key === undefined) continue;
    const config = mapRefs(fresh.families.get(id)![0].blueprint, origin.config, (ref) => keys.get(Number(ref)) ?? null);
    const added = getOwn(fresh.world.prepared.wiring!.add, labelIn(fresh, origin))?.type === type || undefined;
    nodes.set(key, { type, config, name: name || undefined, added, pose: poseIn(fresh, origin) });
  }
  const joined = wires.flatMap((wire) => {
    const [from, to] = [keys.get(wire.from), keys.get(wire.to)];
    return from === undefined || to === undefined ? [] : graphWire("", { ...wire, from, to }, wire);
  });
  return { nodes, wires: joined };
}

/** Undefined for what has no place, for brushes and for players. */
function poseIn({ families, drawnPlaces }: FreshLevel, { id }: Origin): Required<Pose> | undefined {
  const family = families.get(id)!;
  const body = bodyOf(family[0]);
  const hasBrushes = family.some(({ self }) => isEntity(self) && placementOf(self).brush);
  if (!body || body.isPlayer || hasBrushes) return undefined;
  const { position, angles } = drawnPlaces.get(body.id)!;
  const [yaw, pitch] = angles.map((angle) => Math.round((angle / DEGREE) * ANGLE_STEPS) / ANGLE_STEPS + 0);
  return { position, yaw, pitch };
}

/** These composites and all that they hold, as a file has them. Those that code defines need no entry. */
function compositesOf(draft: Draft, wanted: Iterable<string>, catalogue: Catalogue): SavedComposite[] {
  const names = new Set(wanted);
  for (const name of names) for (const { type } of draft.composites.get(name)?.nodes.values() ?? []) names.add(type);
  const chosen = [...draft.composites.values()].filter((each) => names.has(each.name) && !isInCode(each));
  return chosen.map(savedComposite).map((composite) => ({
    ...composite,
    parts: mapValues(composite.parts, (part) => {
      const { version } = catalogue.blueprintOf(part.type);
      return version === 1 ? part : { ...part, version };
    }),
  }));
}

function differences<Values extends object>(values: Values, usual: Partial<Values>): Partial<Values> {
  const differing = Object.entries(values).filter(([key, value]) => !sameData(value, getOwn(usual as never, key)));
  return Object.fromEntries(differing) as Partial<Values>;
}

function keptWire({ from, output, to, input, ...options }: KeptWire): KeptWire {
  return { from, output, to, input, ...optionsOfWire(options) };
}
