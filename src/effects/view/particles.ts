// Particles fly by a formula, which the vertex shader evaluates. Only those that bounce are looked at again: a trace
// finds their next hit a little ahead, and at that moment their record is written afresh.
import { type Texture, Vector3, Vector4 } from "three";
import { type Scope, type World, WorldTrace } from "../../world/public.js";
import { listOf, type ParticleSpec } from "../effect-spec.js";
import { Batch } from "./batch.js";
import { framesOf } from "./images.js";
import { dice, rollDice, type Source } from "./source.js";

/** Where a record's parts start, among its floats. */
const [ORIGIN, BIRTH, VELOCITY, LIFE, LAUNCH, SIZE, SEED, WEIGHT, LIGHT, DUE, FLOOR, WALL] = [
  0, 3, 4, 7, 8, 9, 10, 11, 12, 15, 16, 20,
];
/** A smaller drag counts as none, since the formula divides by it. */
const LEAST_DRAG = 0.05;
const LOOK_AHEAD_SECONDS = 0.08;
const MOST_TRACES_A_FRAME = 3;
/** In metres a second. A slower particle stays on the floor. */
const RESTING_SPEED = 0.6;
/** The share of its speed along a surface that a particle keeps. */
const SLIDE = 0.7;

const SHADER = /* glsl */ `
attribute vec4 origin; // Where it was launched or last bounced, and its birth.
attribute vec4 velocity; // As it was then, and its life.
attribute vec4 traits; // When that was, its scale, a random number, and its factor on gravity.
attribute vec4 light;
attribute vec4 floorPlane;
attribute vec4 wallPlane;
uniform vec4 motion; // Gravity, drag, stretch and spin.
uniform vec4 book; // Columns, rows, frames a second, and whether it lies flat.
uniform float soft;

vec2 frameAt(float frame) {
  vec2 cell = vec2(floor(mod(frame + 0.5, book.x)), book.y - 1.0 - floor((frame + 0.5) / book.x));
  return (cell + position.xy * 0.5 + 0.5) / book.xy;
}

bool place(inout vec4 mvPosition) {
  float seconds = clock.x - origin.w;
  if (seconds < 0.0 || seconds >= velocity.w) return false;
  float age = seconds / velocity.w;
  float flown = clock.x - traits.x;
  float drag = motion.y;
  float kept = exp(-drag * flown);
  float coasted = drag > 0.0 ? (1.0 - kept) / drag : flown;
  float fallen = drag > 0.0 ? (flown - coasted) / drag : flown * flown / 2.0;
  vec3 pull = vec3(0.0, -motion.x * traits.w, 0.0);
  vec3 middle = origin.xyz + velocity.xyz * coasted + pull * fallen;

  // The rows of this matrix are the camera's axes in the level's space.
  mat3 axes = transpose(mat3(modelViewMatrix));
  vec3 right = normalize(axes[0]);
  vec3 up = normalize(axes[1]);
  if (book.w > 0.0) {
    vec3 facing = normalize(velocity.xyz + vec3(0.0, 1e-9, 0.0));
    right = normalize(cross(facing, abs(facing.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0)));
    up = cross(facing, right);
  }
  float radius = sizeAt(age) * traits.y / 2.0;
  vec2 reach = vec2(radius);
  vec2 turn = vec2(1.0, 0.0);
  if (motion.z > 0.0) {
    vec3 streak = (velocity.xyz * kept + pull * coasted) * min(motion.z, flown) / 2.0;
    vec2 seen = vec2(dot(streak, right), dot(streak, up));
    reach.x += length(seen);
    turn = normalize(seen + vec2(1e-7, 0.0));
    middle -= streak;
  } else if (motion.w >= 0.0) {
    float angle = traits.z * 100.0 + (traits.z * 2.0 - 1.0) * motion.w * seconds;
    turn = vec2(cos(angle), sin(angle));
  }
  vec2 corner = mat2(turn.x, turn.y, -turn.y, turn.x) * (position.xy * reach);
  vec4 point = vec4(middle + right * corner.x + up * corner.y, 1.0);
  mvPosition = modelViewMatrix * point;

  float frames = book.x * book.y;
  float frame = book.z > 0.0 ? mod(seconds * book.z, frames) : age * (frames - 1.0);
  vFrames = vec4(frameAt(floor(frame)), frameAt(floor(mod(floor(frame) + 1.5, frames))));
  vFade.x = fract(frame);
  if (soft > 0.0) {
    vFade.yz = clamp(vec2(dot(floorPlane, point), dot(wallPlane, point)) / (soft * traits.y), -99.0, 99.0);
    vFade.w = max(-mvPosition.z, 0.0) / max(radius, 1e-4);
  }
  shade(age, light.rgb, middle);
  return true;
}`;

const [from, to, speed] = [new Vector3(), new Vector3(), new Vector3()];

/** All particles of one kind. */
export class Particles {
  readonly batch: Batch;
  readonly count: number;
  readonly rate: number;
  readonly #world: World;
  /** A result names an entity, so one that outlived the view would keep its whole world. */
  readonly #trace = { result: new WorldTrace() };
  readonly #life: readonly number[];
  readonly #speed: readonly number[];
  readonly #cosineOfSpread: number;
  readonly #radius: number;
  readonly #variation: number;
  readonly #gravity: number;
  readonly #drag: number;
  readonly #bounce: number;
  /** For each particle that bounces: the point and the normal of its coming hit. The normal is zero if there is none. */
  readonly #hits: Float32Array | undefined;

  constructor(spec: ParticleSpec, image: Texture, world: World, scope: Scope) {
    const { count = 0, rate = 0, life = 1, spread = Math.PI, gravity = 0, drag = 0, stretch = 0, spin = -1 } = spec;
    const [columns, rows] = spec.frames ?? [framesOf(spec.image), framesOf(spec.image)];
    this.count = count;
    this.rate = rate;
    this.#world = world;
    this.#life = endsOf(life);
    this.#speed = endsOf(spec.speed ?? 1);
    this.#cosineOfSpread = Math.cos(spread);
    this.#radius = spec.radius ?? 0;
    this.#variation = spec.sizeVariation ?? 0.25;
    this.#gravity = gravity;
    this.#drag = drag < LEAST_DRAG ? 0 : drag;
    this.#bounce = spec.bounce ?? 0;
    const needed = Math.ceil(count + rate * Math.max(...this.#life));
    const capacity = spec.max ?? Math.min(Math.max(2048, needed), 100_000);
    this.#hits = spec.bounce === undefined ? undefined : new Float32Array(capacity * 6);
    this.batch = new Batch({
      look: spec,
      image,
      sizes: spec.size ?? 0.2,
      shader: SHADER,
      uniforms: {
        motion: { value: new Vector4(gravity, this.#drag, stretch, spin) },
        book: { value: new Vector4(columns, rows, spec.frameRate ?? 0, Number(spec.flat ?? false)) },
        soft: { value: spec.soft ?? 0 },
      },
      attributes: ["origin", "velocity", "traits", "light", "floorPlane", "wallPlane"],
      births: [BIRTH, LAUNCH, DUE],
      capacity,
      quads: true,
      scope,
    });
  }

  /** Spreads the births evenly over the last `seconds`, and along the way that the source has come. */
  spawn(source: Source, count: number, seconds: number): void {
    const { batch } = this;
    const { records, times } = batch;
    const { point, previous, direction, right, up, scale, light, floor, wall } = source;
    const total = Math.min(count, batch.capacity);
    for (let born = 0; born < total; born++) {
      rollDice();
      const index = batch.claim();
      const at = index * batch.stride;
      const lateness = seconds > 0 ? 1 - (born + dice[9]) / total : 0;
      const birth = times[0] - lateness * seconds;
      const life = this.#life[0] + (this.#life[1] - this.#life[0]) * dice[0];
      // A flat particle takes its facing from its velocity, which therefore is never zero.
      const pace = (this.#speed[0] + (this.#speed[1] - this.#speed[0]) * dice[1]) * scale + 1e-4;
      const forward = 1 + (this.#cosineOfSpread - 1) * dice[2];
      const aside = Math.sqrt(1 - forward * forward);
      const across = aside * Math.cos(dice[3] * 2 * Math.PI);
      const over = aside * Math.sin(dice[3] * 2 * Math.PI);
      const height = dice[4] * 2 - 1;
      const distance = this.#radius * scale * Math.sqrt(dice[5]);
      const ring = distance * Math.sqrt(1 - height * height);

      records[at + ORIGIN] = point.x + (previous.x - point.x) * lateness + ring * Math.cos(dice[6] * 2 * Math.PI);
      records[at + ORIGIN + 1] = point.y + (previous.y - point.y) * lateness + distance * height;
      records[at + ORIGIN + 2] = point.z + (previous.z - point.z) * lateness + ring * Math.sin(dice[6] * 2 * Math.PI);
      records[at + VELOCITY] = (direction.x * forward + right.x * across + up.x * over) * pace;
      records[at + VELOCITY + 1] = (direction.y * forward + right.y * across + up.y * over) * pace;
      records[at + VELOCITY + 2] = (direction.z * forward + right.z * across + up.z * over) * pace;
      records[at + BIRTH] = records[at + LAUNCH] = records[at + DUE] = birth;
      records[at + LIFE] = life;
      records[at + SIZE] = scale * (1 + this.#variation * (dice[7] * 2 - 1));
      records[at + SEED] = dice[8];
      records[at + WEIGHT] = scale;
      light.toArray(records, at + LIGHT);
      floor.toArray(records, at + FLOOR);
      wall.toArray(records, at + WALL);
      this.#hits?.fill(0, index * 6, index * 6 + 6);
      times[1] = Math.max(times[1], birth + life);
    }
  }

  collide(): void {
    const hits = this.#hits;
    if (!hits) return;
    const { records, times, used, stride } = this.batch;
    for (let index = 0; index < used; index++) {
      const at = index * stride;
      if (times[0] >= records[at + BIRTH] + records[at + LIFE]) continue;
      for (let traces = 0; traces < MOST_TRACES_A_FRAME && records[at + DUE] <= times[0]; traces++) {
        this.#rebound(index, hits);
        if (records[at + DUE] !== Infinity) this.#lookAhead(index, hits);
      }
    }
  }

  /** Launches a particle afresh from the hit that is due, if one is. */
  #rebound(index: number, hits: Float32Array): void {
    const { records, stride } = this.batch;
    const at = index * stride;
    const normal = to.fromArray(hits, index * 6 + 3);
    if (normal.x === 0 && normal.y === 0 && normal.z === 0) return;
    this.#fly(at, from);
    const approach = Math.min(0, speed.dot(normal));
    speed.addScaledVector(normal, -approach).multiplyScalar(this.#bounce > 0 ? SLIDE : 0);
    speed.addScaledVector(normal, -approach * this.#bounce);
    from.fromArray(hits, index * 6).toArray(records, at + ORIGIN);
    records[at + LAUNCH] = records[at + DUE];
    if (normal.y > 0.7 && this.#gravity > 0 && -approach * this.#bounce < RESTING_SPEED) {
      speed.copy(normal).multiplyScalar(1e-4);
      records[at + WEIGHT] = 0;
      records[at + DUE] = Infinity;
    }
    speed.toArray(records, at + VELOCITY);
    this.batch.touch(index);
  }

  #lookAhead(index: number, hits: Float32Array): void {
    const { records, stride } = this.batch;
    const at = index * stride;
    this.#fly(at, from);
    records[at + DUE] += LOOK_AHEAD_SECONDS;
    this.#fly(at, to);
    const hit = this.#world.traceRay(from, to, this.#trace);
    // What starts inside a body may leave it.
    if (hit.fraction === 1 || hit.startSolid) return void hits.fill(0, index * 6, index * 6 + 6);
    records[at + DUE] -= LOOK_AHEAD_SECONDS * (1 - hit.fraction);
    hit.point.toArray(hits, index * 6);
    hit.normal.toArray(hits, index * 6 + 3);
  }

  /** As the shader does, for the time that is due. It leaves the velocity in `speed`. */
  #fly(at: number, point: Vector3): void {
    const { records } = this.batch;
    const drag = this.#drag;
    const flown = records[at + DUE] - records[at + LAUNCH];
    const kept = Math.exp(-drag * flown);
    const coasted = drag > 0 ? (1 - kept) / drag : flown;
    const fallen = drag > 0 ? (flown - coasted) / drag : (flown * flown) / 2;
    const pull = this.#gravity * records[at + WEIGHT];
    speed.fromArray(records, at + VELOCITY);
    point.x = records[at + ORIGIN] + speed.x * coasted;
    point.y = records[at + ORIGIN + 1] + speed.y * coasted - pull * fallen;
    point.z = records[at + ORIGIN + 2] + speed.z * coasted;
    speed.x *= kept;
    speed.y = speed.y * kept - pull * coasted;
    speed.z *= kept;
  }
}

export function endsOf(span: number | readonly number[]): number[] {
  const ends = listOf(span);
  return [ends[0], ends.at(-1)!];
}
