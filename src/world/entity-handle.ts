import { Box3, type Quaternion, Vector3 } from "three";
import type { Component } from "../components/component.js";
import type { Cell } from "../components/runtime/cell.js";
import type { Data } from "../components/runtime/data-layout.js";
import { Handle, type HandleHost } from "../components/runtime/handle.js";
import { quote } from "../core/checks.js";
import { GuffError } from "../core/errors.js";
import type { WalkRules } from "../level/walker/rules.js";
import { placeAt } from "../level/walker/walker-state.js";
import type { EntityTraits } from "./entity-traits.js";
import { exact } from "../core/exact.js";
import type { MovementOptions } from "./movement-options.js";
import { describeMovement } from "./movement.js";
import { Placement } from "./placement.js";
import type { Grid } from "./space/grid.js";
import { directionOf } from "./space/rotation.js";
import { watchAngles } from "./watched-quaternion.js";
import { watchVector } from "./watched-vector.js";
import type { BodyShape, Entity, Place, PlayerInput, World } from "./world.js";

/** What an entity needs from its world. */
export interface Home {
  readonly world: World;
  readonly grid: Grid;
  readonly traits: EntityTraits;
  readonly boxes: WalkRules | undefined;
}

/** The object that users hold as an entity, and that its handlers get as `self`. */
export class EntityHandle extends Handle implements Place {
  declare isA: Place["isA"] & Handle["isA"];
  readonly world: World;
  readonly #placement: Placement;
  readonly #grid: Grid;
  readonly #host: HandleHost;
  // Made when first asked for. The world itself works on the placement's plain vectors.
  #position: Vector3 | undefined;
  #velocity: Vector3 | undefined;
  #quaternion: Quaternion | undefined;

  constructor(cell: Cell, host: HandleHost, data: Data, { world, grid, traits, boxes }: Home) {
    super(cell, host, data);
    this.world = world;
    this.#grid = grid;
    this.#host = host;
    this.#placement = new Placement(this, traits, boxes);
  }

  static placementOf(value: unknown): Placement | undefined {
    return value instanceof EntityHandle ? value.#placement : undefined;
  }

  get name(): string {
    return this.world.nameOf(this);
  }

  get position(): Vector3 {
    return (this.#position ??= this.#watch("position"));
  }

  get velocity(): Vector3 {
    return (this.#velocity ??= this.#watch("velocity"));
  }

  get yaw(): number {
    return this.#placement.yaw;
  }

  set yaw(angle: number) {
    this.#placement.yaw = this.#turning("yaw", angle);
  }

  get pitch(): number {
    return this.#placement.pitch;
  }

  set pitch(angle: number) {
    this.#placement.pitch = this.#turning("pitch", angle);
  }

  get roll(): number {
    return this.#placement.roll;
  }

  set roll(angle: number) {
    this.#placement.roll = this.#turning("roll", angle);
  }

  get quaternion(): Quaternion {
    return (this.#quaternion ??= watchAngles(this));
  }

  get shape(): BodyShape | undefined {
    return this.#placement.shape;
  }

  get solid(): boolean {
    return this.#placement.solid;
  }

  set solid(solid: boolean) {
    this.#placement.solid = Boolean(solid);
    this.#edited();
  }

  get visible(): boolean {
    return this.#placement.visible;
  }

  set visible(visible: boolean) {
    this.#placement.visible = Boolean(visible);
    this.#placement.edits++;
  }

  get onGround(): boolean {
    return this.#placement.motion.onGround;
  }

  get swimming(): boolean {
    return this.#placement.motion.swimming;
  }

  get brushModel(): number {
    return this.#placement.brushIndex;
  }

  get crouching(): boolean {
    return this.#placement.motion.crouching;
  }

  get climbing(): boolean {
    return this.#placement.motion.climbing;
  }

  get groundFlags(): number {
    return this.#placement.motion.groundFlags;
  }

  get landingSpeed(): number {
    return this.#placement.motion.landingSpeed;
  }

  get movement(): Required<MovementOptions> {
    return describeMovement(this.#placement.traits, this.world.gravity);
  }

  get noclip(): boolean {
    return this.#placement.motion.noclip;
  }

  set noclip(noclip: boolean) {
    this.#placement.motion.noclip = Boolean(noclip);
    this.#edited();
  }

  get isPlayer(): boolean {
    return this.#placement.isPlayer;
  }

  get box(): Box3 | undefined {
    return this.#placement.box;
  }

  get input(): PlayerInput {
    return this.#placement.input;
  }

  forward(target = new Vector3()): Vector3 {
    return directionOf(this.yaw, this.pitch, target);
  }

  bounds(target = new Box3()): Box3 {
    return this.#placement.measure(target);
  }

  eye(target = new Vector3()): Vector3 {
    target.copy(this.#placement.position).y += this.#placement.eyeHeight;
    return target;
  }

  teleport(position: Vector3, yaw = this.yaw): void {
    checkPoint(position, `The place that ${this.type} #${this.id} teleports to`);
    const placement = this.#placement;
    this.yaw = yaw;
    placeAt(placement.motion, position);
    this.#moved();
    placement.eyeLag = 0;
    placement.teleports++;
    placement.remember();
  }

  face(point: Vector3, limit = Infinity): void {
    const { position } = this.#placement;
    if (point.x === position.x && point.z === position.z) return;
    const turn = exact.wrapAngle(exact.atan2(position.x - point.x, position.z - point.z) - this.yaw);
    this.yaw = exact.wrapAngle(this.yaw + Math.max(-limit, Math.min(limit, turn)));
  }

  #moved(): void {
    this.#grid.suspect(this.#placement);
    this.#placement.shape?.changed();
  }

  #edited(): void {
    this.#placement.edits++;
    this.#placement.shape?.changed();
  }

  #watch(name: "position" | "velocity"): Vector3 {
    const placement = this.#placement;
    let reported: GuffError | undefined;
    return watchVector(placement.motion[name], {
      changed: name === "position" ? () => this.#moved() : () => this.#edited(),
      refused: (axis, value) => {
        const { guard } = this.#host;
        // One wrong sum spoils all three axes, and is one fault.
        if (!guard || guard.problems.some(({ error }) => error === reported)) return;
        const problem = `${name}.${axis} must be a finite number, not ${quote(value)}.`;
        reported = new GuffError("bad-value", `${this.type} #${this.id}: ${problem} The change was undone.`);
        guard.report(reported, true);
      },
    });
  }

  #turning(name: string, angle: number): number {
    if (!Number.isFinite(angle)) {
      throw new GuffError(
        "bad-argument",
        `The ${name} of ${this.type} #${this.id} must be finite, not ${quote(angle)}.`,
      );
    }
    if (this.#placement.brush ?? this.#placement.shape) this.#moved();
    else this.#placement.edits++;
    return angle;
  }
}

/** Whether a component has a place. */
export function isEntity(component: Component | null | undefined): component is Entity {
  return component instanceof EntityHandle;
}

/** An entity's insides: its traits, its brush model and its place in the last tick. */
export function placementOf(entity: Component): Placement {
  const placement = EntityHandle.placementOf(entity);
  if (placement) return placement;
  const given = entity instanceof Handle ? `${entity.type} #${entity.id}, which has no place` : quote(entity);
  throw new GuffError("bad-argument", `Expected an entity, not ${given}.`);
}

export function checkPoint(point: Vector3, what: string): void {
  if (point && Number.isFinite(point.x + point.y + point.z)) return;
  const given = typeof point?.x === "number" ? `(${point.x}, ${point.y}, ${point.z})` : quote(point);
  throw new GuffError("bad-argument", `${what} must be a finite vector, not ${given}.`);
}
