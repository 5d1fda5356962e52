// Beams and trails: chains of segments that face the camera. Each end of a segment has its own age.
import { type Texture, Vector3 } from "three";
import type { Scope } from "../../world/public.js";
import type { BeamSpec } from "../effect-spec.js";
import { Batch } from "./batch.js";
import { dice, rollDice, type Source } from "./source.js";

/** In metres: the length of each stroke of a beam with jitter. */
const STROKE = 0.4;
const MOST_STROKES = 64;

const SHADER = /* glsl */ `
attribute vec4 tail; // Each end's point and birth.
attribute vec4 head;
attribute vec4 joint; // The way of the segment before, so that the two meet without a gap; and the scale.
attribute vec4 light;
uniform vec2 ribbon; // Its life, and whether its image runs along it.

bool place(inout vec4 mvPosition) {
  if (joint.w == 0.0 || clock.x < head.w - 0.001 || clock.x - head.w >= ribbon.x) return false;
  vec4 end = position.x < 0.0 ? tail : head;
  vec3 way = mat3(modelViewMatrix) * (position.x < 0.0 ? joint.xyz : head.xyz - tail.xyz);
  float age = (clock.x - end.w) / ribbon.x;
  mvPosition = modelViewMatrix * vec4(end.xyz, 1.0);
  vec3 side = normalize(cross(way, isOrthographic ? vec3(0.0, 0.0, -1.0) : mvPosition.xyz) + vec3(1e-9));
  mvPosition.xyz += side * position.y * sizeAt(age) * joint.w / 2.0;
  vFrames = (position.xy * vec2(ribbon.y, 1.0) * 0.5 + 0.5).xyxy;
  shade(age, light.rgb, end.xyz);
  return true;
}`;

/** The loose end of a chain. */
export class Tip {
  readonly point = new Vector3();
  /** Zero before the first segment. */
  readonly way = new Vector3();
  /** The seconds since it was laid. */
  age = 0;

  startAt(point: Vector3): void {
    this.point.copy(point);
    this.way.set(0, 0, 0);
    this.age = 0;
  }
}

const beamTip = new Tip();
const next = new Vector3();

/** All segments of one beam or trail. */
export class Ribbons {
  readonly batch: Batch;
  readonly life: number;
  readonly #jitter: number;

  /** A round image, such as a glow, has only its middle column drawn. A file's runs along each segment. */
  constructor(spec: BeamSpec, image: Texture, scope: Scope) {
    this.life = spec.life ?? 0.3;
    this.#jitter = spec.jitter ?? 0;
    this.batch = new Batch({
      look: spec,
      image,
      sizes: spec.width ?? 0.1,
      shader: SHADER,
      uniforms: { ribbon: { value: Float32Array.of(this.life, Number(/[./]/.test(spec.image ?? ""))) } },
      attributes: ["tail", "head", "joint", "light"],
      births: [3, 7],
      capacity: spec.max ?? 2048,
      quads: true,
      scope,
    });
  }

  extend(tip: Tip, point: Vector3, source: Source): void {
    const { records, times, stride } = this.batch;
    const at = this.batch.claim() * stride;
    if (tip.way.lengthSq() === 0) tip.way.subVectors(point, tip.point);
    tip.point.toArray(records, at);
    records[at + 3] = times[0] - Math.min(tip.age, this.life);
    point.toArray(records, at + 4);
    records[at + 7] = times[0];
    tip.way.toArray(records, at + 8);
    records[at + 11] = source.scale;
    source.light.toArray(records, at + 12);
    times[1] = times[0] + this.life;
    tip.way.subVectors(point, tip.point);
    tip.point.copy(point);
    tip.age = 0;
  }

  drawBeam(source: Source, length: number): void {
    const stray = this.#jitter * source.scale * 2;
    const strokes = stray > 0 ? Math.min(Math.ceil(length / STROKE), MOST_STROKES) : 1;
    beamTip.startAt(source.point);
    for (let stroke = 1; stroke <= strokes; stroke++) {
      next.copy(source.point).addScaledVector(source.direction, (length * stroke) / strokes);
      if (stroke < strokes) {
        rollDice();
        next.addScaledVector(source.right, (dice[0] - 0.5) * stray).addScaledVector(source.up, (dice[1] - 0.5) * stray);
      }
      this.extend(beamTip, next, source);
    }
  }
}
