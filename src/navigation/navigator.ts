/** One mesh in one world: finds places on it, and ways over it as the world's doors and lifts stand. */
import { Box3, Vector3 } from "three";
import { Contents, type Entity, type Random, TraceResult, type Vec3, type World } from "../world/public.js";
import { boxOf, type WalkingBody } from "./body.js";
import type { Pace } from "./crossing.js";
import type { Gates, Passage } from "./gates.js";
import {
  BAND_HEIGHT,
  closestPoint,
  type Exit,
  flatDistance,
  isClearOfEdges,
  type LinkKind,
  type Mesh,
} from "./mesh.js";
import { type Polygon, polygonNear, type Spot } from "./mesh.js";
import { nextCorner, Search, type Toll } from "./search.js";

/** A mesh, and the body that it was built for. All worlds of a level share it. */
export interface PreparedMesh {
  readonly mesh: Mesh;
  readonly body: WalkingBody;
  /** Differs between meshes, so that a route from a save of another is not followed. */
  readonly stamp: string;
}

/** What one walker may do, beyond what its body can. */
export interface Abilities {
  readonly crouches: boolean;
  readonly opensDoors: boolean;
}

/** A point of a path: where the body's `position` would be. */
export interface PathPoint extends Vector3 {
  /** How the next point is reached, if not by walking. */
  link?: LinkKind;
}

/** In metres of running: what waiting for a door or a lift costs. */
const WAITING_COST = 6;
/** In metres: how far from the mesh a point still counts as on it, beyond half a body; how far above a floor. */
const NEAR = 1;
const HIGHEST_HOVER = 16;
const OFF_MESH = 0.15;
const RANDOM_TRIES = 32;

export class Navigator {
  readonly world: World;
  readonly gates: Gates;
  readonly mesh: Mesh;
  readonly stamp: string;
  readonly search: Search;
  readonly pace: Pace;
  readonly box: Box3;
  readonly #mask: number;
  readonly #stepHeight: number;
  readonly #from = new Vector3();
  readonly #to = new Vector3();
  readonly #hit = new TraceResult();

  constructor(world: World, gates: Gates, { mesh, body, stamp }: PreparedMesh) {
    this.world = world;
    this.gates = gates;
    this.mesh = mesh;
    this.stamp = stamp;
    this.pace = { speed: body.movement.speed!, gravity: world.gravity };
    this.search = new Search(mesh, this.pace.speed);
    this.box = boxOf(body);
    this.#stepHeight = body.movement.stepHeight!;
    this.#mask = Contents.solid | Contents.playerClip | (body.isPlayer ? 0 : Contents.monsterClip);
  }

  /** The spot that a point stands for. The point may be a body's position, on the floor, or in the air above it. */
  locate(point: Vec3, { crouches }: Pick<Abilities, "crouches">, within = NEAR): Spot | undefined {
    const { level } = this.world;
    const { min, max } = this.box;
    const from = new Vector3().copy(point);
    const below = level.traceRay(from, from.clone().setY(point.y - HIGHEST_HOVER), this.#mask);
    const across = within + Math.max(max.x - min.x, max.z - min.z) / 2;
    const suits = (spot: Spot): boolean => (crouches || !spot.polygon.isLow) && this.#isInSight(from, spot.point);
    const slack = Math.max(BAND_HEIGHT, within);

    // A point that is lower over the floor than the body's position is lifted to that.
    const floor = below.fraction < 1 && !below.allSolid ? below.point.y - min.y : undefined;
    const standing = {
      x: point.x,
      y: Math.max(point.y, below.allSolid ? point.y - min.y : (floor ?? -Infinity)),
      z: point.z,
    };
    const spot = this.mesh.nearest(standing, { across, above: slack, below: slack }, suits);
    if (spot || floor === undefined) return spot;
    from.setY(floor);
    return this.mesh.nearest(from, { across, above: slack, below: slack }, suits);
  }

  /** Where the body really stands at a spot, whose own height is rough. */
  standAt({ polygon, point }: Spot): Vector3 {
    const toCentre = flatDistance(point, polygon.centre);
    for (const inset of [0, 0.2, 0.5, toCentre]) {
      const place = point.clone().lerp(polygon.centre, inset < toCentre ? inset / toCentre : 1);
      for (const lift of [0.3, 0.1, BAND_HEIGHT]) {
        const [from, to] = [place.clone().setY(place.y + lift), place.clone().setY(place.y - 1.5 * BAND_HEIGHT)];
        const hit = this.world.level.traceBox(from, to, this.box, this.#mask);
        // The level's own shape has no lifts in it.
        if (!hit.startSolid) return hit.fraction < 1 && !polygon.deck ? hit.point : from;
      }
    }
    return point.clone();
  }

  /** Whether an entity on a polygon can move by so much, with no wall in the way and no edge to fall from. */
  canStep(polygon: Polygon, { position, box }: Entity, x: number, z: number): boolean {
    const to = this.#to.set(position.x + x, position.y, position.z + z);
    const onto = polygonNear(polygon, to, 3);
    if (onto && ((onto.gate !== 0 && onto.gate !== polygon.gate) || (onto.isLow && !polygon.isLow))) return false;
    // By a wall, the mesh may end a little short of where a body can be.
    if (!onto && flatDistance(closestPoint(polygon, to), to) > OFF_MESH) return false;
    if (onto === polygon && isClearOfEdges(polygon, to, 2 * OFF_MESH)) return true;
    const from = this.#from.copy(position);
    const { level } = this.world;
    const hit = level.traceBox(from, to, box!, this.#mask, this.#hit);
    if (hit.fraction === 1 || hit.normal.y > 0.5) return true;
    from.y = to.y += this.#stepHeight;
    return level.traceBox(from, to, box!, this.#mask, this.#hit).fraction === 1 && !this.#hit.startSolid;
  }

  /** Into the polygon that an exit leads to. The keys of `user` count. */
  passage({ from, to, link }: Exit, { crouches, opensDoors }: Abilities, user?: Entity): Passage {
    if (to.isLow && !crouches && !from.isLow) return "shut";
    if (link?.kind === "lift" && !this.gates.carries(link.model!)) return "shut";
    if (link?.via && !this.gates.entityOf(link.model!)) return "shut";
    const through = to.gate && to.gate !== from.gate ? this.gates.through(to.gate, opensDoors, user) : "open";
    return through === "open" && to.deck && to.deck !== from.deck ? this.gates.onto(to.deck) : through;
  }

  tollOf(abilities: Abilities, user?: Entity): Toll {
    return (exit) => {
      const { to, link } = exit;
      const passage = to.gate || to.deck || to.isLow || link ? this.passage(exit, abilities, user) : "open";
      if (passage === "open") return 0;
      return passage === "soon" ? WAITING_COST : Infinity;
    };
  }

  /** A spot that can be reached from another within a cost. Larger polygons are likelier. */
  randomSpot(from: Spot, toll: Toll, random: Random, mostCost: number): Spot {
    const { search } = this;
    search.flood(from, toll, mostCost);
    const polygons = search.reached.filter(({ gate, deck }) => !gate && !deck);
    const total = polygons.reduce((sum, { area }) => sum + area, 0);
    for (let attempt = 0; attempt < RANDOM_TRIES && total > 0; attempt++) {
      let left = random.float(0, total);
      const polygon = polygons.find(({ area }) => (left -= area) < 0) ?? polygons[0];
      const { corners, centre } = polygon;
      const edge = random.integer(0, corners.length - 1);
      const onEdge = corners[edge].clone().lerp(corners[(edge + 1) % corners.length], random.next());
      const spot = { polygon, point: centre.clone().lerp(onEdge, 0.9 * Math.sqrt(random.next())) };
      const cost = search.costTo(spot);
      if (cost <= mostCost) return spot;
      // A polygon may be larger than the whole range.
      if (polygon === from.polygon)
        return { polygon, point: from.point.clone().lerp(spot.point, (random.next() * mostCost) / cost) };
    }
    return from;
  }

  /** The corners of a route, with both ends of each link. */
  pathOf(from: Vec3, { exits }: { readonly exits: readonly Exit[] }, goal: Vec3, first = 0): PathPoint[] {
    const path: PathPoint[] = [new Vector3().copy(from)];
    const add = (point: Vec3): void => {
      if (!path.at(-1)!.equals(point)) path.push(new Vector3().copy(point));
    };
    for (let next = first; next <= exits.length;) {
      const { point, at } = nextCorner(path.at(-1)!, exits, next, goal);
      const link = exits.at(at)?.link;
      add(point);
      if (link) {
        path.at(-1)!.link = link.kind;
        add(link.end);
      }
      next = at + 1;
    }
    return path;
  }

  /** A point must not be taken for one behind a wall. One that is inside a wall may be on either side. */
  #isInSight(from: Vector3, spot: Vector3): boolean {
    if (flatDistance(from, spot) === 0) return true;
    const head = this.box.max.y - (this.box.max.y - this.box.min.y) / 4;
    const hit = this.world.level.traceRay(
      from.clone().setY(from.y + 0.05),
      spot.clone().setY(spot.y + head),
      this.#mask,
    );
    return hit.fraction === 1 || hit.startSolid;
  }
}
