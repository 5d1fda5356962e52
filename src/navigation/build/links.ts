/**
 * Finds links. From points along the mesh's open edges, it picks places that are near but a long way round, and has the
 * real walker try for each. Every link that is found shortens the way round, so few are kept where one will do.
 */
import { Box3, Vector3 } from "three";
import { parsePoint, Surface, TraceResult, type Vec3 } from "../../world/public.js";
import { flightTime } from "../crossing.js";
import { closestPoint, distance, type Exit, flatDistance, type Link, type Mesh } from "../mesh.js";
import { type Polygon, polygonNear, type Reach, type Spot } from "../mesh.js";
import { Search } from "../search.js";
import type { Course } from "./course.js";
import { type Gate, type Thrower } from "./features.js";

/** A place by an edge of the mesh, from which a link may start. */
interface Brink extends Spot {
  /** A level unit vector, out of the mesh. */
  readonly out: Vector3;
  readonly ahead: "open" | "ledge" | "ladder" | "water";
}

// Lengths are in metres.
const BRINK_SPACING = 1.25;
const FARTHEST_LEAP = 10;
const DEEPEST_DROP = 64;
const TALLEST_CLIMB = 32;
/** How far inside its polygon a link ends, and how long a run-up is. */
const INSET = 0.4;
const RUN_UP = 1;
/** A link is worth trying where the way round is longer than this many times its own length, and this much more. */
const DETOUR_FACTOR = 2;
const DETOUR = 14;
const FARTHEST_FLOOD = 50;
/** A door may be locked, so the way through one counts as long. */
const GATE_TOLL = 30;
/** In square metres. Where nothing of the map can get, smaller polygons get only drops. */
const ROOMY = 4;
const TRIES_A_BRINK = 3;
const TRIES_A_THROWER = 60;
const TRIES_A_FLIGHT = 12;
const UNDERFOOT: Reach = { across: 0.75, above: 0.8, below: 0.8 };
const POINT = new Box3(new Vector3(), new Vector3());

/** Adds links to the mesh. It yields the part that is done. */
export function* findLinks(course: Course, mesh: Mesh): Generator<number, void> {
  if (course.pace.speed === 0) return;
  const finder = new LinkFinder(course, mesh);
  for (const gate of course.features.gates)
    if (Math.abs(gate.rise) > course.walker.movement.stepHeight) finder.addRides(gate);

  const { spawns, entities, unit } = course.level;
  const placed = entities.filter(({ origin, model, classname }) => origin && !model && !classname?.startsWith("light"));
  const seeds = [...spawns.map(({ position }) => position), ...placed.map(({ origin }) => parsePoint(origin, unit))];
  const reached = new Set(
    seeds.flatMap((seed) => mesh.nearest(seed, { across: 1, above: 1, below: 8 })?.polygon ?? []),
  );
  let done = 0;
  for (const polygon of reached) {
    finder.addLinksFrom(polygon, true);
    for (const { to } of polygon.exits) reached.add(to);
    yield done++ / mesh.polygons.length;
  }
  for (const polygon of mesh.polygons) {
    if (reached.has(polygon)) continue;
    finder.addLinksFrom(polygon, polygon.area >= ROOMY);
    yield done++ / mesh.polygons.length;
  }
}

function toll({ to }: Exit): number {
  return to.gate || to.isLow ? GATE_TOLL : 0;
}

class LinkFinder {
  readonly #course: Course;
  readonly #mesh: Mesh;
  readonly #search: Search;
  readonly #jumpSpeed: number;
  /** The highest ledge that a jump gets onto. */
  readonly #highestLedge: number;
  readonly #tries = new Map<Thrower, number>();
  readonly #sight = new TraceResult();

  constructor(course: Course, mesh: Mesh) {
    const { jumpHeight, stepHeight } = course.walker.movement;
    this.#course = course;
    this.#mesh = mesh;
    this.#search = new Search(mesh, course.pace.speed);
    this.#jumpSpeed = Math.sqrt(2 * course.pace.gravity * jumpHeight);
    this.#highestLedge = jumpHeight + stepHeight;
  }

  addLinksFrom(polygon: Polygon, isThorough: boolean): void {
    if (polygon.isLow) return;
    this.#course.arrange({ open: polygon.gate });
    for (const brink of this.#brinksOf(polygon)) {
      if (!isThorough && brink.ahead !== "open") continue;
      this.#flood(brink);
      for (const thrower of this.#course.features.throwers) this.#tryThrower(brink, thrower);
      this.#tryLeaps(brink, isThorough);
    }
  }

  /** A ride starts in the middle of the deck, and ends on each floor that a rider can walk onto when it is over. */
  addRides(gate: Gate): void {
    const course = this.#course;
    const { bounds, model, rise } = gate;
    course.arrange();
    const middle = bounds.getCenter(new Vector3()).setY(bounds.max.y - course.box.min.y);
    const board = this.#mesh.nearest(middle, UNDERFOOT);
    const start = board && course.settle(board.point);
    if (!board || !start) return;

    course.arrange({ raised: gate });
    const top = start.clone().setY(start.y + rise);
    if (course.sweep(top, top).startSolid) return;
    const across = flatDistance(bounds.min, bounds.max) / 2 + 2;
    const landings = this.#spotsAround(top, { across, above: this.#highestLedge, below: 2 });
    const ride: Spot = { polygon: board.polygon, point: start };
    const seconds = Math.abs(gate.seconds) + 1;
    for (const spot of landings.slice(0, 2 * TRIES_A_FLIGHT)) {
      this.#flood(ride);
      const isNear = this.#search.costTo(spot) < seconds * course.pace.speed + DETOUR + flatDistance(top, spot.point);
      const end = !isNear && spot.polygon.deck !== model && course.settle(spot.point);
      if (!end) continue;
      const walk = {
        kind: "lift",
        from: board.polygon.index,
        to: spot.polygon.index,
        start: top,
        end,
        effort: 1,
        seconds,
      } as const;
      const works = [walk, { ...walk, takeoff: top }].find((link) => course.try(link, spot.polygon).end);
      if (works) this.#add({ ...works, start, model });
    }
  }

  #brinksOf(polygon: Polygon): Brink[] {
    const { corners, neighbours, centre } = polygon;
    const brinks: Brink[] = [];
    for (const [edge, from] of corners.entries()) {
      if (neighbours[edge]) continue;
      const to = corners[(edge + 1) % corners.length];
      const length = flatDistance(from, to);
      const out = new Vector3(from.z - to.z, 0, to.x - from.x).divideScalar(length);
      const count = Math.ceil(length / BRINK_SPACING);
      for (let index = 0; index < count; index++) {
        const onEdge = from.clone().lerp(to, (index + 0.5) / count);
        const point =
          this.#course.settle(toward(onEdge, centre, 0.1)) ?? this.#course.settle(onEdge.addScaledVector(out, -0.3));
        const ahead = point && this.#lookAhead(point, out, polygon);
        if (ahead) brinks.push({ polygon, point, out, ahead });
      }
    }
    return brinks;
  }

  /** Undefined before a wall. */
  #lookAhead(point: Vector3, out: Vector3, { isWet }: Polygon): Brink["ahead"] | undefined {
    if (isWet) return "water";
    const course = this.#course;
    const sweepAt = (height: number): TraceResult => {
      const from = course.sweep(point, point.clone().setY(point.y + height)).point.clone();
      return course.sweep(from, from.clone().addScaledVector(out, 0.9));
    };
    const low = sweepAt(course.walker.movement.stepHeight / 2);
    if (low.fraction === 1) return "open";
    if (low.surfaceFlags & Surface.ladder) return "ladder";
    return sweepAt(this.#highestLedge).fraction === 1 ? "ledge" : undefined;
  }

  #tryLeaps(brink: Brink, isThorough: boolean): void {
    const { point, out, ahead } = brink;
    const climbs = ahead === "ladder" || ahead === "water";
    const across = ahead === "open" && isThorough ? FARTHEST_LEAP : 3;
    const above = climbs ? TALLEST_CLIMB : this.#highestLedge + 0.25;
    const reach = { across, above: isThorough ? above : 0, below: ahead === "ladder" ? 0 : DEEPEST_DROP };
    let tries = isThorough ? TRIES_A_BRINK : 1;
    for (const spot of this.#spotsAround(point.clone().addScaledVector(out, 0.9), reach, brink)) {
      const way = flatDistance(point, spot.point);
      const isAhead = (spot.point.x - point.x) * out.x + (spot.point.z - point.z) * out.z > 0.5 * way;
      if (!isAhead || !this.#isWorthIt(brink, spot)) continue;
      if (!climbs && !(way <= this.#course.pace.speed * this.#airTime(spot.point.y - point.y, true) + 1)) continue;
      const end = this.#isInSight(point, spot.point) && this.#course.settle(spot.point);
      if (!end) continue;
      if (this.#tryLeap(brink, { polygon: spot.polygon, point: end })) this.#flood(brink);
      else if (--tries === 0) return;
    }
  }

  #tryLeap(brink: Brink, to: Spot): boolean {
    for (const approach of this.#approaches(brink, to.point)) {
      const link = this.#prove({ ...approach, to: to.polygon.index, end: to.point });
      if (!link) continue;
      this.#add(link);
      if (to.polygon.isWet && !brink.polygon.isWet) {
        // The way out of water may be a shaft, which no edge of the bottom is under.
        const back = this.#prove({
          ...link,
          kind: "swim",
          from: link.to,
          to: link.from,
          start: link.end,
          end: link.start,
          takeoff: undefined,
        });
        if (back) this.#add(back);
      }
      return true;
    }
    return false;
  }

  /** The ways to set off for a point, simplest first. */
  #approaches({ polygon, point, ahead }: Brink, goal: Vec3): Omit<Link, "to" | "end">[] {
    const { speed } = this.#course.pace;
    const base = { from: polygon.index, start: point, effort: 1, seconds: 0 };
    if (ahead === "water") return [{ ...base, kind: "swim" }];
    if (ahead === "ladder") return [{ ...base, kind: "ladder" }];
    const [way, rise] = [flatDistance(point, goal), goal.y - point.y];
    const effortFor = (jumps: boolean): number => way / Math.max(0.1, this.#airTime(rise, jumps) || 0) / speed;
    const clamp = (effort: number): number => Math.max(0.3, Math.min(1, effort));

    const approaches: Omit<Link, "to" | "end">[] = [];
    if (way < 2.5 || (rise < 0 && effortFor(false) < 1.1))
      approaches.push({ ...base, kind: "drop", effort: clamp(effortFor(false)) });
    if (this.#jumpSpeed === 0) return approaches;
    const jump = { ...base, kind: "jump", takeoff: point, effort: clamp(effortFor(true) * 1.1) } as const;
    for (const runUp of way > 2 ? [RUN_UP, RUN_UP / 2] : []) {
      const behind = point
        .clone()
        .lerp(goal, -runUp / way)
        .setY(point.y);
      const from = polygonNear(polygon, behind, 3);
      const start = from && !from.isLow && this.#course.settle(behind);
      if (start) return [...approaches, { ...jump, from: from.index, start }];
    }
    return [...approaches, jump];
  }

  /** Gives the link if the walker crosses it, from its start and from a little to one side. */
  #prove(link: Link): Link | undefined {
    const course = this.#course;
    const to = this.#mesh.polygons[link.to];
    const { end, seconds, climbed } = course.try(link, to);
    if (!end) return undefined;
    if (link.takeoff || link.via || flatDistance(link.start, link.end) > 3) {
      const { start, via = link.end } = link;
      const aside = new Vector3(via.z - start.z, 0, start.x - via.x).setLength(0.15).add(start);
      const other = course.settle(aside);
      if (other && !course.try(link, to, other).end) return undefined;
    }
    return { ...link, seconds, kind: climbed && !link.via ? "ladder" : link.kind };
  }

  #tryThrower(brink: Brink, thrower: Thrower): void {
    const { point, out, ahead } = brink;
    const { box } = this.#course;
    const { bounds, model, kind } = thrower;
    // Well inside, since a trigger need not fill its box.
    const inner = bounds
      .clone()
      .expandByVector(bounds.getSize(new Vector3()).multiplyScalar(0.5).clampScalar(0, 1).negate());
    const via = inner.clampPoint(point, new Vector3());
    via.y = Math.max(bounds.min.y - box.max.y + 0.1, Math.min(point.y, bounds.max.y - box.min.y - 0.1));
    const [way, rise] = [flatDistance(point, via), via.y - point.y];
    const isAhead = (via.x - point.x) * out.x + (via.z - point.z) * out.z > 0.5 * way;
    const tries = this.#tries.get(thrower) ?? 0;
    if (!isAhead || way > FARTHEST_LEAP || (rise > this.#highestLedge && ahead !== "water")) return;
    // Those who stand right beside it are not kept from trying by the failures of those far off.
    if (tries >= TRIES_A_THROWER * (way < 3 && Math.abs(rise) < 1 ? 3 : 1)) return;
    const isServed = this.#mesh.links.some(
      (link) =>
        link.model === model &&
        this.#search.costTo({ polygon: this.#mesh.polygons[link.from], point: link.start }) < 1.5 * way + 2,
    );
    if (isServed || !this.#isInSight(point, via)) return;
    this.#tries.set(thrower, tries + 1);

    for (const approach of this.#approaches(brink, via)) {
      const entry = { ...approach, kind, model, via, to: 0, end: via, steers: "never" } as const;
      const { end, apex } = this.#course.try(entry, undefined);
      if (!apex) continue;
      const landing = end && this.#mesh.nearest(end, UNDERFOOT, ({ polygon }) => !polygon.isLow);
      if (landing) this.#addThrow(entry, { polygon: landing.polygon, point: end }, ["late", "never"]);
      this.#flood(brink);
      this.#trySteering(brink, entry, apex);
      return;
    }
  }

  /** One who is thrown can steer to other floors than the one that the throw leads to. */
  #trySteering(brink: Brink, entry: Link, apex: Vector3): void {
    const time = flightTime(brink.point.y - apex.y, 0, this.#course.pace.gravity) || 0;
    const flight = entry.kind === "pad" ? time * this.#course.pace.speed * 2 : 0;
    const reach = { across: entry.kind === "pad" ? FARTHEST_LEAP : 3, above: 0.5, below: 16 };
    this.#search.flood(brink, toll, flight + FARTHEST_FLOOD);
    let tries = TRIES_A_FLIGHT;
    for (const spot of this.#spotsAround(apex, reach)) {
      if (this.#search.costTo(spot) < Infinity) continue;
      const end = this.#isInSight(apex, spot.point) && this.#course.settle(spot.point);
      if (!end) continue;
      if (this.#addThrow(entry, { polygon: spot.polygon, point: end }, ["late", "early"])) {
        this.#search.flood(brink, toll, flight + FARTHEST_FLOOD);
      } else if (--tries === 0) break;
    }
    this.#flood(brink);
  }

  #addThrow(entry: Link, to: Spot, ways: readonly Link["steers"][]): boolean {
    for (const steers of ways) {
      const link = this.#prove({ ...entry, to: to.polygon.index, end: to.point, steers });
      if (link) this.#add(link);
      if (link) return true;
    }
    return false;
  }

  /** A place to land on each polygon around a point, nearest first, but for those that are no detour from `from`. */
  #spotsAround(point: Vec3, reach: Reach, from?: Spot): Spot[] {
    const spots = this.#mesh.around(point, reach).flatMap((polygon) => {
      if (polygon.isLow || (from && this.#search.costTo({ polygon, point: polygon.centre }) < DETOUR)) return [];
      const landing = toward(closestPoint(polygon, point), polygon.centre, INSET);
      const across = flatDistance(point, landing);
      return across <= reach.across
        ? { polygon, point: landing, score: across + Math.abs(landing.y - point.y) / 4 }
        : [];
    });
    return spots.sort((a, b) => a.score - b.score);
  }

  #isWorthIt(from: Spot, to: Spot): boolean {
    return this.#search.costTo(to) > DETOUR_FACTOR * distance(from.point, to.point) + DETOUR;
  }

  /** A cheap test before a trial: whether a line gets across at the higher end's level, and on to the lower end. */
  #isInSight(from: Vec3, to: Vec3): boolean {
    const course = this.#course;
    const [high, low] = from.y > to.y ? [from, to] : [to, from];
    const head = course.box.max.y - (course.box.max.y - course.box.min.y) / 4;
    const [first, corner, last] = [
      new Vector3().copy(high),
      new Vector3(low.x, high.y, low.z),
      new Vector3().copy(low),
    ];
    for (const point of [first, corner, last]) point.y += head;
    const isClear = (a: Vector3, b: Vector3): boolean =>
      course.traceBox(a, b, POINT, course.mask, this.#sight).fraction === 1;
    return (isClear(first, corner) && isClear(corner, last)) || isClear(first, last);
  }

  /** NaN where the body never gets that high. It steps onto a ledge that it just fails to clear. */
  #airTime(rise: number, jumps: boolean): number {
    const { jumpHeight } = this.#course.walker.movement;
    const cleared = jumps && rise <= this.#highestLedge + 0.25 ? Math.min(rise, 0.99 * jumpHeight) : rise;
    return flightTime(cleared, jumps ? this.#jumpSpeed : 0, this.#course.pace.gravity);
  }

  #flood(from: Spot): void {
    this.#search.flood(from, toll, FARTHEST_FLOOD);
  }

  /** Rounds a link to what its file will hold. */
  #add(link: Link): void {
    const rounded = JSON.stringify(link, (_, value: unknown) =>
      typeof value === "number" ? Math.round(value * 1000) / 1000 : value,
    );
    this.#mesh.addLink(JSON.parse(rounded) as Link);
  }
}

/** The point up to `length` metres from `from` on the way to `to`. */
function toward(from: Vector3, to: Vec3, length: number): Vector3 {
  return from.clone().lerp(to, Math.min(1, length / Math.max(flatDistance(from, to), length)));
}
