import { Box3, Vector3 } from "three";
import { Contents, FLUIDS } from "../../level/flags.js";
import type { Level } from "../../level/level.js";
import type { TraceResult } from "../../level/trace-result.js";
import type { Placement } from "../placement.js";
import type { Collider } from "../systems/define-system.js";
import { type Entity, WorldTrace } from "../world.js";
import { BodyTracer, GAP, sweptBounds } from "./body-tracer.js";
import { Grid, meet } from "./grid.js";

const BOX_BODY = Contents.solid | Contents.body;
/** A long trace asks the broad phase in pieces of about this many metres, and stops asking at its first hit. */
const PIECE = 8;
const MOST_PIECES = 64;
const NO_BODIES: readonly Placement[] = [];

/** One box on its way through a world. */
export class Move {
  from = new Vector3();
  to = new Vector3();
  box = new Box3(new Vector3(), new Vector3());
  mask: number = Contents.solid;
  ignore: Placement | undefined = undefined;
  /** Whether it is part of a walk of `ignore`. */
  walks = false;
}

/** The level and the bodies in it, as one thing to trace. */
export class Space {
  readonly level: Level;
  readonly grid = new Grid();
  readonly bodies = new BodyTracer();
  /** What systems have added. */
  readonly colliders: Collider[] = [];
  readonly #colliderHit = new WorldTrace();
  readonly #found: Placement[] = [];
  readonly #room = new Box3();
  readonly #start = new Vector3();
  readonly #end = new Vector3();
  #modelsHoldFluids: boolean | undefined;

  constructor(level: Level) {
    this.level = level;
  }

  trace(move: Move, result: WorldTrace): WorldTrace {
    const { from, to, box } = move;
    this.#traceLevel(move, result);
    const pieces = Math.min(MOST_PIECES, Math.floor(from.distanceTo(to) / PIECE) + 1);
    for (let piece = 0; piece < pieces && piece / pieces <= result.fraction; piece++) {
      const start = this.#start.lerpVectors(from, to, piece / pieces);
      const end = this.#end.lerpVectors(from, to, Math.min(result.fraction, (piece + 1) / pieces));
      for (const body of this.grid.query(sweptBounds(start, end, box, 2 * GAP, this.#room), this.#found)) {
        this.#clip(move, body, result);
      }
    }
    return result;
  }

  /** The same, for a caller who has asked the broad phase already. `room` holds the move. */
  traceAmong(bodies: readonly Placement[], move: Move, room: Box3, result: WorldTrace): WorldTrace {
    this.#traceLevel(move, result);
    for (let index = 0; index < bodies.length; index++) {
      if (meet(bodies[index].bounds, room)) this.#clip(move, bodies[index], result);
    }
    return result;
  }

  contentsAt(point: Vector3, mask = ~0, bodies = this.#mayHold(point, mask)): number {
    let contents = this.level.contentsAt(point, mask);
    for (let index = 0; index < bodies.length; index++) {
      const body = bodies[index];
      if (body.brush && !body.shape) contents |= this.bodies.contentsAt(body, point) & (body.solid ? ~0 : FLUIDS);
    }
    for (let index = 0; index < this.colliders.length; index++)
      contents |= this.colliders[index].contentsAt?.(point) ?? 0;
    return contents & mask;
  }

  /** Most levels have no fluid in any brush entity, and every player asks for fluids twice a tick. */
  #mayHold(point: Vector3, mask: number): readonly Placement[] {
    if ((mask & ~FLUIDS) === 0 && !(this.#modelsHoldFluids ??= modelsHoldFluids(this.level))) return NO_BODIES;
    return this.grid.query(this.#room.set(point, point), this.#found);
  }

  #traceLevel(move: Move, result: WorldTrace): void {
    this.level.traceBox(move.from, move.to, move.box, move.mask, result);
    result.entity = null;
    if (this.colliders.length > 0) this.#traceColliders(move, result);
  }

  #traceColliders({ from, to, box, mask, ignore }: Move, result: WorldTrace): void {
    const query = { from, to, box, mask, ignore: ignore?.entity };
    const hit = this.#colliderHit;
    for (const collider of this.colliders) {
      hit.fraction = 1;
      hit.startSolid = hit.allSolid = false;
      hit.contents = hit.surfaceFlags = 0;
      hit.texture = "";
      hit.entity = null;
      hit.normal.set(0, 0, 0);
      collider.trace(query, hit);
      if (hit.startSolid) result.startSolid = true;
      // A hit behind the start would throw a walker backwards.
      hit.fraction = Math.max(0, hit.fraction);
      if (hit.fraction < result.fraction) takeHit(result, hit, hit.entity, query);
    }
  }

  #clip(move: Move, body: Placement, result: WorldTrace): void {
    const { from, to, box, mask, ignore } = move;
    const blocking = mask & contentsThatBlock(body);
    if (blocking === 0 || body === ignore) return;
    const by = body.shape && ignore && { entity: ignore.entity, walks: move.walks };
    const hit = this.bodies.trace(body, from, to, box, blocking, by);
    if (hit.startSolid) result.startSolid = true;
    if (comesFirst(hit, body, result)) takeHit(result, hit, body.entity, move);
  }
}

function modelsHoldFluids(level: Level): boolean {
  for (let index = 1; index < level.modelCount; index++) {
    if (level.model(index).triangles(FLUIDS).indices.length > 0) return true;
  }
  return false;
}

function takeHit(
  result: WorldTrace,
  hit: TraceResult,
  entity: Entity | null,
  { from, to }: Pick<Move, "from" | "to">,
): void {
  result.entity = entity;
  result.fraction = hit.fraction;
  result.allSolid = hit.allSolid;
  result.contents = hit.contents;
  result.surfaceFlags = hit.surfaceFlags;
  result.texture = hit.texture;
  result.normal.copy(hit.normal);
  result.point.lerpVectors(from, to, hit.fraction);
}

/** A brush entity that is not solid still holds its fluids. */
export function contentsThatBlock({ brush, shape, hasBody, solid }: Placement): number {
  if (brush && !shape) return solid ? ~0 : FLUIDS;
  return hasBody && solid ? BOX_BODY : 0;
}

/** Of equal hits the level's counts, then the oldest entity's, so that the order of asking decides nothing. */
function comesFirst(hit: TraceResult, body: Placement, best: WorldTrace): boolean {
  if (hit.fraction !== best.fraction) return hit.fraction < best.fraction;
  if (hit.allSolid !== best.allSolid) return hit.allSolid;
  return best.entity !== null && body.id < best.entity.id;
}
