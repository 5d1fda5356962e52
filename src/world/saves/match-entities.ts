import type { SavedComponent, SavedConnection } from "../../components/saved-graph.js";
import { GRAPH } from "../../components/manager.js";
import { toSaved } from "../../persistence/capture.js";
import { type Identity, pairBy, pairByIdentity } from "../map/identity.js";
import type { Origin } from "../map/origins.js";
import { renumber, type FreshLevel } from "./fresh-level.js";
import type { SavedWorld } from "./saved-world.js";

/** Which of a save's entities is which of today's map. */
export interface Matching {
  /** What the save's map had drawn. */
  readonly old: readonly Origin[];
  readonly oldWires: readonly SavedConnection[];
  /** The old origin of each fresh one that has any. */
  readonly pairs: Map<Origin, Origin>;
}

export function matchEntities(saved: SavedWorld, fresh: FreshLevel): Matching {
  if (!saved.origins) return guessPairs(saved, fresh, false);
  const { entities, wires } = saved.origins;
  return { old: entities, oldWires: wires, pairs: pairByIdentity(fresh.origins.entities, entities) };
}

/** What can be told of an entity both in a save of version 1 and in a fresh level. */
interface Clues extends Pick<Identity, "type" | "name"> {
  readonly origin: Origin;
  /** Its config and the names that it is wired to. */
  readonly keys: string;
  /** The points in its data. Those of a mover tell where it was drawn. */
  readonly points: string;
  /** Where it is, seen from above. Undefined for brushes, whose position says little. */
  readonly spot: string | undefined;
}

/** A save of version 1 does not tell where an entity was drawn, nor what the player removed, so this goes by clues. */
export function guessPairs(saved: SavedWorld, fresh: FreshLevel, isSameMap: boolean): Matching {
  const { components, connections } = saved.graph;
  const [names, places] = [new Map(saved.names), new Map(saved.places)];
  const byId = new Map(components.map((component) => [component.id, component]));
  // A map's entities get their ids before any player does.
  const firstPlayer = Math.min(...saved.players, saved.graph.nextId);
  const players = new Set(saved.players);
  const drawn = components.filter(({ id, parent }) => parent === undefined && (id < firstPlayer || players.has(id)));
  const old = drawn.map(({ id, type, config }): Origin => {
    const { position = [0, 0, 0], brush = 0 } = places.get(id) ?? {};
    return { id, idInMap: id, type, name: names.get(id) ?? "", place: "", drawnAt: position, brush, config };
  });
  old.sort((a, b) => a.id - b.id);
  const joining = joiningOrigins(fresh);
  const today = fresh.origins.entities.filter((origin) => !joining.includes(origin)).sort((a, b) => a.id - b.id);
  const idThen = ({ id }: Origin) => id - joining.filter((origin) => origin.id < id).length;

  const pairs = new Map<Origin, Origin>();
  const isInPlace = (origin: Origin) =>
    idThen(origin) >= firstPlayer || (byId.get(idThen(origin))?.type ?? origin.type) === origin.type;
  const hasSameIds = isSameMap && today.every(isInPlace);
  if (hasSameIds) {
    const ids = new Map(today.map((origin) => [origin, idThen(origin)]));
    const keyOf = (origin: Origin) =>
      origin.type === "player" ? origin.type : `${ids.get(origin) ?? origin.id} ${origin.type}`;
    pairBy(today, old, [keyOf], pairs);
  } else {
    pairByClues(fresh, { today, old, connections, byId }, pairs);
  }

  // A gap in the ids is an entity that the player removed. It is taken to be the map's next one that has no match.
  let next = 1;
  for (const origin of today) {
    if (!pairs.has(origin) && next < firstPlayer && !byId.has(next))
      pairs.set(origin, { ...origin, id: next, brush: 0 });
    const match = pairs.get(origin);
    if (match) next = match.id + fresh.families.get(origin.id)!.length;
  }
  // Without a player's id to mark the end of the map's entities, those after its last match were spawned.
  const lastId = players.size > 0 ? Infinity : [...pairs.values()].reduce((last, { id }) => Math.max(last, id), 0);
  const fromMap = old.filter(({ id }) => id <= lastId);
  const ids = new Set(fromMap.map(({ id }) => id));
  const oldWires = connections.filter(({ from, to }) => ids.has(from) && ids.has(to));
  // The save has no other drawn place to offer, so the fresh one stands in.
  for (const [origin, match] of pairs) match.drawnAt = origin.drawnAt;
  return { old: fromMap, oldWires, pairs };
}

/** The entities of today's map that no save of version 1 has, and that join one. */
export function joiningOrigins({ world, origins }: FreshLevel): Origin[] {
  const { definitions } = world.manager[GRAPH].registry;
  const { joiningVersion1 } = world.prepared.parts.builtIns;
  return origins.entities.filter(({ type }) => joiningVersion1.includes(definitions.get(type)!));
}

interface Sides {
  readonly today: readonly Origin[];
  readonly old: readonly Origin[];
  readonly connections: readonly SavedConnection[];
  readonly byId: ReadonlyMap<number, SavedComponent>;
}

function pairByClues(fresh: FreshLevel, { today, old, connections, byId }: Sides, pairs: Map<Origin, Origin>): void {
  const { registry } = fresh.world.manager[GRAPH];
  const blueprintOf = (type: string) => (registry.definitions.has(type) ? registry.blueprintOf(type) : undefined);

  function cluesOf(origins: readonly Origin[], wires: readonly SavedConnection[], dataOf: (origin: Origin) => object) {
    const names = new Map(origins.map(({ id, name }) => [id, name]));
    const targets = new Map<number, string>();
    for (const { from, to } of wires) targets.set(from, `${targets.get(from) ?? ""} ${names.get(to)}`);
    return origins.map((origin): Clues => {
      const { id, type, name, config, brush, drawnAt } = origin;
      const blueprint = blueprintOf(type);
      const withoutIds = blueprint && renumber(blueprint.config, { ...defaultsOf(origin), ...config }, new Map());
      const points = Object.entries(dataOf(origin)).filter(
        ([key]) => blueprint?.data.type.fields![key]?.kind === "vec3",
      );
      const spot = brush === 0 ? `${drawnAt[0]} ${drawnAt[2]}` : undefined;
      const keys = JSON.stringify([withoutIds, targets.get(id)]);
      return { origin, type, name: name.toLowerCase(), keys, points: JSON.stringify(points), spot };
    });
  }
  function defaultsOf({ type }: Origin): object {
    const { config } = blueprintOf(type)!;
    return toSaved(config, config.default) as object;
  }

  // What has brushes or may have walked cannot be told by its spot. Any other entity at another spot is another entity.
  const isLoose = ({ type, name, spot }: Clues) =>
    spot === undefined || name !== "" || type === "player" || blueprintOf(type)?.tick;
  const join = (clues: Clues, ...more: unknown[]) => JSON.stringify([clues.type, clues.name, ...more]);
  const matches = pairBy(
    cluesOf(today, fresh.origins.wires, ({ starts }) => starts?.[0]?.data ?? {}),
    cluesOf(old, connections, ({ id }) => byId.get(id)!.data),
    [
      (clues) => join(clues, clues.spot, clues.points, clues.keys),
      (clues) => join(clues, clues.spot, clues.points),
      (clues) => (isLoose(clues) ? join(clues, clues.keys) : undefined),
      (clues) => (isLoose(clues) ? join(clues) : undefined),
    ],
  );
  for (const [{ origin }, match] of matches) pairs.set(origin, match.origin);
}
