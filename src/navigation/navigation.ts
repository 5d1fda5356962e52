/**
 * Navigation: how walkers find their way through any level.
 *
 * - `build/` makes a `Mesh` for each size of body: polygons to walk on, and links for jumps, pads and the like.
 *   `load-mesh.ts` has that done once for a level, and `search.ts` finds routes over the result.
 * - A `Navigator` is one mesh in one world, whose doors and lifts `gates.ts` reads. This file's system holds them.
 * - A `Traveller` takes one entity along a route, by the controls in `crossing.ts`, and `crowd.ts` keeps travellers apart.
 *   All that it remembers is its `Journey`, in the entity's data. `pathfinder.ts` and `bots.ts` put travellers to use.
 */
import { Box3, Vector3 } from "three";
import { checkOptions, defineEntity, type Definition, defineSystem, type Entity, GuffError } from "../world/public.js";
import {
  type Files,
  type Level,
  MAP_UNIT,
  type PrepareContext,
  type PropertyType,
  type System,
  type Vec3,
  type World,
} from "../world/public.js";
import { bodyOf } from "./body.js";
import { drawMesh } from "./drawing.js";
import { Gates } from "./gates.js";
import { loadMesh } from "./load-mesh.js";
import { type Abilities, Navigator, type PathPoint, type PreparedMesh } from "./navigator.js";

/** For the queries of `navigation`. */
export interface NavigationOptions {
  /** Whose body and config count: an entity, or a definition. Default: the narrowest body that has a mesh. */
  readonly for?: Entity | Definition;
}

/** What `world.system(navigation)` gives. Its points are where a body's `position` would be, standing there. */
export interface Navigation {
  /** The corners of the shortest way, from its start to its end, as doors and lifts now stand. Null if there is none. */
  findPath(from: Vec3, to: Vec3, options?: NavigationOptions): PathPoint[] | null;
  /** The nearest place to stand. Null if there is none `within` so many metres, by default 8. */
  nearestPoint(point: Vec3, options?: NavigationOptions & { readonly within?: number }): Vector3 | null;
  /** A place that can be reached from a point, by a way of at most `within` metres. It draws on `world.random`. */
  randomPoint(from: Vec3, options?: NavigationOptions & { readonly within?: number }): Vector3 | null;
}

/** Stands in where no definition that names the system has a box. It is as large as the stock player. */
const Anyone = defineEntity({
  name: "anyone",
  body: {
    box: new Box3(
      new Vector3(-15, -24, -15).multiplyScalar(MAP_UNIT),
      new Vector3(15, 32, 15).multiplyScalar(MAP_UNIT),
    ),
  },
});
const USUAL: Abilities = { crouches: false, opensDoors: true };
const DEFAULT_WITHIN = 8;
const FARTHEST_WITHIN = 256;

/** The system that holds a world's navigation meshes. `pathfinder()` brings it; list it in `systems` to use it alone. */
export const navigation: System<Navigation> = defineSystem({
  name: "navigation",
  onClients: "none",
  prepare: prepareMeshes,
  start(world, { shared, warn }) {
    for (const [name, { mesh }] of shared) {
      if (mesh.polygons.length > 0) continue;
      const message = `${world.level.path} has no floor on which ${name} can stand, so it finds no way anywhere.`;
      warn({ code: "no-navigation-mesh", message });
    }
    return new Navigators(world, shared);
  },
  debug(pen, state) {
    for (const navigator of new Set(state.byName.values())) drawMesh(pen, navigator);
  },
});

/** By the names of the definitions, narrowest first. Those with equal bodies share one. */
async function prepareMeshes(level: Level, files: Files, { definitions, onProgress }: PrepareContext) {
  const own = definitions.flatMap((definition) => {
    try {
      return { name: definition.name, body: bodyOf(level, definition) };
    } catch {
      // It has no box, and only asks for paths.
      return [];
    }
  });
  const askers = own.length > 0 ? own : [{ name: Anyone.name, body: bodyOf(level, Anyone) }];
  const widthOf = ({ body }: (typeof askers)[number]): number => body.max.x - body.min.x;
  askers.sort((a, b) => widthOf(a) - widthOf(b) || (a.name < b.name ? -1 : 1));

  const bodies = new Map(askers.map(({ body }) => [JSON.stringify(body), body]));
  const meshes = new Map<string, PreparedMesh>();
  for (const [key, body] of bodies) {
    const done = meshes.size;
    meshes.set(key, await loadMesh(level, files, body, (fraction) => onProgress((done + fraction) / bodies.size)));
  }
  return new Map(askers.map(({ name, body }) => [name, meshes.get(JSON.stringify(body))!]));
}

class Navigators implements Navigation {
  readonly byName = new Map<string, Navigator>();

  constructor(world: World, meshes: ReadonlyMap<string, PreparedMesh>) {
    const gates = new Gates(world);
    const made = new Map([...new Set(meshes.values())].map((mesh) => [mesh, new Navigator(world, gates, mesh)]));
    for (const [name, mesh] of meshes) this.byName.set(name, made.get(mesh)!);
  }

  findPath(from: Vec3, to: Vec3, options: NavigationOptions = {}): PathPoint[] | null {
    checkOptions(options, ["for"], "findPath");
    const { navigator, abilities, user } = this.#asker(options);
    const [start, end] = [from, to].map((point) => navigator.locate(checkPoint(point, "findPath"), abilities));
    const route = start && end && navigator.search.route(start, end, navigator.tollOf(abilities, user));
    return route ? navigator.pathOf(navigator.standAt(start), route, navigator.standAt(end)) : null;
  }

  nearestPoint(point: Vec3, options: NavigationOptions & { within?: number } = {}): Vector3 | null {
    checkOptions(options, ["for", "within"], "nearestPoint");
    const { navigator, abilities } = this.#asker(options);
    const within = checkWithin(options.within ?? DEFAULT_WITHIN, FARTHEST_WITHIN);
    const reach = { across: within, above: within + 1, below: within + 1 };
    const spot = navigator.mesh.nearest(
      checkPoint(point, "nearestPoint"),
      reach,
      ({ polygon }) => abilities.crouches || !polygon.isLow,
    );
    return spot ? navigator.standAt(spot) : null;
  }

  randomPoint(from: Vec3, options: NavigationOptions & { within?: number } = {}): Vector3 | null {
    checkOptions(options, ["for", "within"], "randomPoint");
    const { navigator, abilities, user } = this.#asker(options);
    const within = checkWithin(options.within ?? Infinity, Infinity);
    const start = navigator.locate(checkPoint(from, "randomPoint"), abilities);
    const toll = navigator.tollOf(abilities, user);
    return start ? navigator.standAt(navigator.randomSpot(start, toll, navigator.world.random, within)) : null;
  }

  of(name: string): Navigator {
    const navigator = this.byName.get(name);
    if (navigator) return navigator;
    const advice = "Give it a box and pathfinder(), and list it in the world's entities.";
    throw new GuffError("no-navigation-mesh", `There is no navigation mesh for ${name}. ${advice}`);
  }

  #asker({ for: asker }: NavigationOptions): { navigator: Navigator; abilities: Abilities; user?: Entity } {
    if (asker === undefined) return { navigator: this.byName.values().next().value!, abilities: USUAL };
    const isEntity = typeof asker === "object" && asker !== null && "world" in asker;
    const read = (key: keyof Abilities): boolean => {
      const value = isEntity
        ? asker.config[key]
        : (asker as { config?: Record<string, PropertyType> }).config?.[key]?.default;
      return typeof value === "boolean" ? value : USUAL[key];
    };
    const navigator = this.of(isEntity ? asker.type : String(asker?.name));
    const abilities = { crouches: read("crouches"), opensDoors: read("opensDoors") };
    return { navigator, abilities, user: isEntity ? asker : undefined };
  }
}

export function hasMesh(world: World, entity: Entity): boolean {
  return (world.system(navigation) as Navigators).byName.has(entity.type);
}

export function navigatorOf(world: World, entity: Entity): Navigator {
  return (world.system(navigation) as Navigators).of(entity.type);
}

function checkPoint(point: Vec3, owner: string): Vec3 {
  if ([point?.x, point?.y, point?.z].every((value) => Number.isFinite(value))) return point;
  throw new GuffError("bad-argument", `${owner} needs points with a finite x, y and z.`);
}

function checkWithin(within: number, most: number): number {
  if (typeof within === "number" && within >= 0 && within <= most) return within;
  throw new GuffError("bad-argument", `within must be from 0 to ${most} metres, not ${String(within)}.`);
}
