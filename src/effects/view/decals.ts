/**
 * A decal is cut from the triangles around its place. Each triangle is first unfolded into the decal's plane, about the
 * line where the two meet, so the image bends round a corner without stretching. Triangles of a door are kept in the
 * door's own space as well, and are moved when it moves.
 */
import { Matrix4, type Object3D, Quaternion, type Texture, Vector3 } from "three";
import type { Level, Scope } from "../../world/public.js";
import type { DecalSpec } from "../effect-spec.js";
import { Batch } from "./batch.js";
import { endsOf } from "./particles.js";
import { dice, rollDice, type Source } from "./source.js";
import { Surfaces } from "./surfaces.js";

/** In metres, off the surface. */
const LIFT = 0.003;
/** The pool holds this many triangles for each decal, and one decal may take up to `MOST_TRIANGLES`. */
const MEAN_TRIANGLES = 16;
const MOST_TRIANGLES = 512;
/** Cosines of a triangle's angle to the decal: under the first it faces away, and over the second it is no corner. */
const [FACES_AWAY, PARALLEL] = [-0.3, 0.9];
/** A corner of a polygon is its point, then its place on the image from -1 to 1, then its height over the decal. */
const CORNER = 6;
const [U, V, HEIGHT] = [3, 4, 5];

const SHADER = /* glsl */ `
attribute vec4 point; // And its birth.
attribute vec4 coords; // Its place on the image, and whether it shows.
attribute vec4 light;
uniform float life;

bool place(inout vec4 mvPosition) {
  float age = (clock.x - point.w) / life;
  if (coords.z == 0.0 || age < -0.001 || age >= 1.0) return false;
  mvPosition = modelViewMatrix * vec4(point.xyz, 1.0);
  vFrames = coords.xyxy * 0.5 + 0.5;
  shade(age, light.rgb, point.xyz);
  return true;
}`;

const found = new Uint32Array(4096);
const box = new Float64Array(6);
/** The least and the most of `U`, `V` and `HEIGHT`, in that order. */
const limits = Float64Array.of(-1, 1, -1, 1, -1, 1);
const [polygon, spare] = [new Float64Array(CORNER * 12), new Float64Array(CORNER * 12)];
const [middle, facing, right, up, vertex] = Array.from({ length: 5 }, () => new Vector3());
const inverse = new Matrix4();

/** The level itself or a brush entity, with the pose that its decals were last given. */
interface Carrier {
  readonly surfaces: Surfaces;
  readonly object: Object3D;
  readonly position: Vector3;
  readonly quaternion: Quaternion;
  isShown: boolean;
  isMarked: boolean;
}

/** All decals of one kind. */
export class Decals {
  readonly batch: Batch;
  readonly #life: number;
  readonly #size: readonly number[];
  readonly #carriers: Carrier[];
  /** For each triangle: the number of its decal, its carrier, and its corners in that one's space. */
  readonly #owners: Uint32Array;
  readonly #carrierOf: Uint16Array;
  readonly #corners: Float32Array;
  /** The first triangle of each of the latest decals. */
  readonly #firsts: Uint32Array;
  /** The decal in hand: its radius, and the cosine and sine of its turn. */
  readonly #shape = new Float64Array(3);
  #number = 0;
  #written = 0;

  /** `objects` are the pictures of the level's models. */
  constructor(spec: DecalSpec, image: Texture, level: Level, objects: readonly Object3D[], scope: Scope) {
    const { max = 256, life = 30, opacity = [1, 1, 1, 1, 1, 1, 1, 0] } = spec;
    const triangles = max * MEAN_TRIANGLES + MOST_TRIANGLES;
    this.#life = life;
    this.#size = endsOf(spec.size ?? 0.25);
    this.#owners = new Uint32Array(triangles);
    this.#carrierOf = new Uint16Array(triangles);
    this.#corners = new Float32Array(triangles * 9);
    this.#firsts = new Uint32Array(max);
    this.#carriers = objects.map((object, index) => ({
      surfaces: Surfaces.of(index === 0 ? level : level.model(index)),
      object,
      position: new Vector3(),
      quaternion: new Quaternion(),
      isShown: true,
      isMarked: false,
    }));
    this.batch = new Batch({
      look: { ...spec, opacity },
      image,
      sizes: 1,
      shader: SHADER,
      uniforms: { life: { value: life } },
      attributes: ["point", "coords", "light"],
      births: [3],
      capacity: triangles * 3,
      quads: false,
      scope,
    });
    Object.assign(this.batch.material, { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 });
  }

  /** Gives the number of triangles that it took. */
  place(source: Source): number {
    const shape = this.#shape;
    rollDice();
    shape[0] = ((this.#size[0] + (this.#size[1] - this.#size[0]) * dice[0]) * source.scale) / 2;
    shape[1] = Math.cos(dice[1] * 2 * Math.PI);
    shape[2] = Math.sin(dice[1] * 2 * Math.PI);
    if (shape[0] === 0) return 0;
    const { length: max } = this.#firsts;
    const number = ++this.#number;
    if (number > max) this.#erase(this.#firsts[number % max], number - max);
    this.#written = 0;
    // Else a door that has moved in this frame would take its older marks for up to date.
    this.follow();
    for (let index = 0; index < this.#carriers.length; index++) {
      if (index === 0 || this.#carriers[index].isShown) this.#markCarrier(index, source);
    }
    const { times } = this.batch;
    times[1] = times[0] + this.#life;
    return this.#written;
  }

  /** Moves and hides the marks of doors that have moved or gone. */
  follow(): void {
    for (let index = 1; index < this.#carriers.length; index++) {
      const carrier = this.#carriers[index];
      const { object, position, quaternion } = carrier;
      const isShown = object.visible && object.parent !== null;
      if (isShown === carrier.isShown && position.equals(object.position) && quaternion.equals(object.quaternion))
        continue;
      carrier.isShown = isShown;
      position.copy(object.position);
      quaternion.copy(object.quaternion);
      if (!carrier.isMarked) continue;
      for (let triangle = 0; triangle * 3 < this.batch.used; triangle++) {
        if (this.#carrierOf[triangle] === index && this.#owners[triangle] > 0) this.#pose(triangle);
      }
    }
  }

  #markCarrier(index: number, source: Source): void {
    const { surfaces, object } = this.#carriers[index];
    middle.copy(source.point);
    facing.copy(source.direction);
    right.copy(source.right);
    if (index > 0) {
      object.updateMatrix();
      inverse.copy(object.matrix).invert();
      middle.applyMatrix4(inverse);
      facing.transformDirection(inverse);
      right.transformDirection(inverse);
    }
    up.crossVectors(facing, right);
    const reach = this.#shape[0] * Math.SQRT2;
    box[0] = middle.x;
    box[1] = middle.y;
    box[2] = middle.z;
    for (let axis = 0; axis < 3; axis++) {
      box[axis + 3] = box[axis] + reach;
      box[axis] -= reach;
    }
    const count = surfaces.find(box, found);
    for (let slot = 0; slot < count; slot++) {
      const corners = this.#cut(surfaces.triangles, found[slot]);
      for (let corner = 2; corner < corners && this.#written < MOST_TRIANGLES; corner++) {
        this.#addTriangle(corner, index, source);
      }
    }
  }

  /** Leaves the part of a triangle that the decal covers in `polygon`, and gives how many corners that has. */
  #cut(triangles: Float32Array, start: number): number {
    const radius = this.#shape[0];
    const normalX = triangles[start + 9];
    const normalY = triangles[start + 10];
    const normalZ = triangles[start + 11];
    const cosine = normalX * facing.x + normalY * facing.y + normalZ * facing.z;
    if (cosine < FACES_AWAY) return 0;
    const foldRight = (normalX * right.x + normalY * right.y + normalZ * right.z) / (1 + cosine);
    const foldUp = (normalX * up.x + normalY * up.y + normalZ * up.z) / (1 + cosine);
    let clearance = 0;
    for (let corner = 0; corner < 3; corner++) {
      const x = triangles[start + corner * 3] - middle.x;
      const y = triangles[start + corner * 3 + 1] - middle.y;
      const z = triangles[start + corner * 3 + 2] - middle.z;
      const height = x * facing.x + y * facing.y + z * facing.z;
      const across = x * right.x + y * right.y + z * right.z - height * foldRight;
      const along = x * up.x + y * up.y + z * up.z - height * foldUp;
      const at = corner * CORNER;
      polygon[at] = x + middle.x + normalX * LIFT;
      polygon[at + 1] = y + middle.y + normalY * LIFT;
      polygon[at + 2] = z + middle.z + normalZ * LIFT;
      polygon[at + U] = (across * this.#shape[1] - along * this.#shape[2]) / radius;
      polygon[at + V] = (across * this.#shape[2] + along * this.#shape[1]) / radius;
      polygon[at + HEIGHT] = height / radius;
      clearance = -(x * normalX + y * normalY + z * normalZ);
    }
    // A face that looks away from the middle is marked only below the decal: over an edge, and not behind a post.
    limits[5] = cosine < PARALLEL && clearance < 0 ? 0.01 : 1;
    limits[4] = cosine < PARALLEL ? -1 : -0.6;
    let corners = 3;
    for (let limit = 0; limit < 6 && corners > 0; limit += 2) {
      corners = clip(spare, polygon, clip(polygon, spare, corners, limit), limit + 1);
    }
    return corners;
  }

  /** One triangle of the fan over `polygon`. */
  #addTriangle(last: number, carrier: number, source: Source): void {
    const { batch } = this;
    const { records, times, stride } = batch;
    let triangle = 0;
    for (let corner = 0; corner < 3; corner++) {
      const index = batch.claim();
      if (corner === 0) {
        triangle = index / 3;
        this.#erase(triangle, this.#owners[triangle]);
      }
      const from = corner === 0 ? 0 : (last + corner - 2) * CORNER;
      for (let axis = 0; axis < 3; axis++) this.#corners[index * 3 + axis] = polygon[from + axis];
      records[index * stride + 3] = times[0];
      records[index * stride + 4] = polygon[from + U];
      records[index * stride + 5] = polygon[from + V];
      records[index * stride + 8] = source.light.r;
      records[index * stride + 9] = source.light.g;
      records[index * stride + 10] = source.light.b;
    }
    if (this.#written++ === 0) this.#firsts[this.#number % this.#firsts.length] = triangle;
    this.#owners[triangle] = this.#number;
    this.#carrierOf[triangle] = carrier;
    this.#carriers[carrier].isMarked = true;
    this.#pose(triangle);
  }

  #pose(triangle: number): void {
    const { records, stride } = this.batch;
    const { position, quaternion, isShown } = this.#carriers[this.#carrierOf[triangle]];
    for (let index = triangle * 3; index < triangle * 3 + 3; index++) {
      // `fromArray` and `toArray` see many kinds of array, and so allocate each number.
      vertex.x = this.#corners[index * 3];
      vertex.y = this.#corners[index * 3 + 1];
      vertex.z = this.#corners[index * 3 + 2];
      if (this.#carrierOf[triangle] > 0) vertex.applyQuaternion(quaternion).add(position);
      records[index * stride] = vertex.x;
      records[index * stride + 1] = vertex.y;
      records[index * stride + 2] = vertex.z;
      records[index * stride + 6] = isShown ? 1 : 0;
      this.batch.touch(index);
    }
  }

  /** Takes a whole decal away, from its first triangle on. */
  #erase(first: number, number: number): void {
    const owners = this.#owners;
    const { records, stride } = this.batch;
    for (let triangle = first; number > 0 && owners[triangle] === number; triangle = (triangle + 1) % owners.length) {
      owners[triangle] = 0;
      for (let index = triangle * 3; index < triangle * 3 + 3; index++) {
        records[index * stride + 6] = 0;
        this.batch.touch(index);
      }
    }
  }
}

/** Copies the part of a polygon that keeps to one of the `limits`. Gives how many corners that has. */
function clip(from: Float64Array, to: Float64Array, corners: number, limit: number): number {
  const field = U + (limit >> 1);
  const sign = limit % 2 === 0 ? 1 : -1;
  let kept = 0;
  for (let corner = 0; corner < corners; corner++) {
    const here = corner * CORNER;
    const next = ((corner + 1) % corners) * CORNER;
    const inside = (from[here + field] - limits[limit]) * sign;
    const nextInside = (from[next + field] - limits[limit]) * sign;
    if (inside >= 0) {
      for (let offset = 0; offset < CORNER; offset++) to[kept * CORNER + offset] = from[here + offset];
      kept++;
    }
    if (inside >= 0 === nextInside >= 0) continue;
    const share = inside / (inside - nextInside);
    for (let offset = 0; offset < CORNER; offset++) {
      to[kept * CORNER + offset] = from[here + offset] + (from[next + offset] - from[here + offset]) * share;
    }
    kept++;
  }
  return kept;
}
