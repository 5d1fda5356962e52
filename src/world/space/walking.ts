import { Box3, type Vector3 } from "three";
import { GuffError } from "../../core/errors.js";
import { Contents } from "../../level/flags.js";
import { UNIT } from "../../level/map-units.js";
import type { Tracer, TraceResult } from "../../level/trace-result.js";
import { copyVector } from "../../level/vectors.js";
import { Movement } from "../../level/walker/movement.js";
import type { WalkCommand } from "../../level/walker/walker-state.js";
import { easeEye } from "../../level/walker/walker.js";
import type { Placement } from "../placement.js";
import { WorldTrace } from "../world.js";
import { GAP, sweptBounds } from "./body-tracer.js";
import { oldestFirst } from "./grid.js";
import { contentsThatBlock, Move, type Space } from "./space.js";

/** Beyond its speed, a step reaches a stair up or down, and a little sideways. Farther traces ask the broad phase anew. */
const SIDE_REACH = 2 * UNIT;

/** Moves entities by the rules of a `Walker`. It asks the broad phase once a step, not once a trace. */
export class Walking implements Tracer {
  readonly #space: Space;
  readonly #movement: Movement;
  readonly #move = new Move();
  readonly #result = new WorldTrace();
  readonly #neighbourhood = new Box3();
  readonly #neighbours: Placement[] = [];
  readonly #room = new Box3();

  constructor(space: Space, gravity: number) {
    this.#movement = new Movement(this, gravity);
    this.#space = space;
    this.#move.walks = true;
  }

  /** The rule under which replays of version 1 were recorded. */
  ignoreLadders(): void {
    this.#movement.climbsLadders = false;
  }

  walk(walker: Placement, command: WalkCommand, step: number): void {
    const { motion, boxes, position, entity } = walker;
    if (!boxes) throw new GuffError("bad-argument", `${entity.type} cannot walk: its body has no box.`);
    const { grid } = this.#space;
    const reach = motion.velocity.length() * step + SIDE_REACH;
    const neighbourhood = sweptBounds(position, position, boxes.standing, reach, this.#neighbourhood);
    neighbourhood.min.y -= boxes.stepHeight + SIDE_REACH;
    neighbourhood.max.y += boxes.stepHeight + SIDE_REACH;
    grid.query(neighbourhood, this.#neighbours);
    if (this.#keepObstacles(walker)) this.#shove(walker, command, step);

    const { eyeHeight } = walker;
    this.#move.ignore = walker;
    this.#movement.setRules(boxes, walker.isPlayer ? 0 : Contents.monsterClip);
    this.#movement.advance(motion, command, step);
    walker.eyeLag = 0;
    walker.eyeLag = easeEye(eyeHeight - motion.stepped - walker.eyeHeight, step);
    walker.walked = true;
    walker.shape?.changed();
    grid.suspect(walker);
  }

  traceBox(from: Vector3, to: Vector3, box: Box3, mask: number): TraceResult {
    const move = this.#move;
    // An end may be the last answer's own point.
    copyVector(from, move.from);
    copyVector(to, move.to);
    move.box = box;
    move.mask = mask;
    const room = sweptBounds(from, to, box, 2 * GAP, this.#room);
    if (!this.#neighbourhood.containsBox(room)) return this.#space.trace(move, this.#result);
    return this.#space.traceAmong(this.#neighbours, move, room, this.#result);
  }

  contentsAt(point: Vector3, mask?: number): number {
    return this.#space.contentsAt(point, mask, this.#neighbourhood.containsPoint(point) ? this.#neighbours : undefined);
  }

  clusterAt(point: Vector3): number {
    return this.#space.level.clusterAt(point);
  }

  /** Drops the neighbours that no trace of this step can meet. True if one that is left may give way. */
  #keepObstacles(walker: Placement): boolean {
    const neighbours = this.#neighbours;
    let mayGiveWay = false;
    for (let index = neighbours.length - 1; index >= 0; index--) {
      const body = neighbours[index];
      mayGiveWay ||= body !== walker && givesWay(body);
      if (body !== walker && contentsThatBlock(body) !== 0) continue;
      neighbours[index] = neighbours[neighbours.length - 1];
      neighbours.pop();
    }
    return mayGiveWay;
  }

  #shove({ entity, motion }: Placement, { move }: WalkCommand, step: number): void {
    // The walk itself refuses a wrong command.
    if (motion.noclip || !move || !Number.isFinite(move.x + move.z + step)) return;
    for (const body of this.#neighbours.filter(givesWay).sort(oldestFirst)) body.shape!.yieldTo(entity, move, step);
  }
}

function givesWay({ shape, solid }: Placement): boolean {
  return shape !== undefined && solid;
}
