import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  DynamicDrawUsage,
  LinearFilter,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Vector3,
} from "three";
import type { Scope } from "../../core/scope.js";
import { placementOf } from "../entity-handle.js";
import { type Entity, type World, WorldTrace } from "../world.js";

const MOST_BLOBS = 256;
/** In metres: the height above the ground and the distance from the camera at which a shadow has faded away. */
const HIGHEST = 3;
const FARTHEST = 40;
/** Nearer than this, a shadow shrinks at a ledge so as not to hang in the air. */
const FITTED_WITHIN = 16;
const SHRINKINGS = [1, 0.7, 0.45];
const DARKNESS = 0.55;
/** In metres: how far it lies above the ground, and how far the ground under its rim may be from flat. */
const LIFT = 0.01;
const UNEVENNESS = 0.15;
const TEXTURE_SIDE = 32;
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

interface Blob {
  readonly entity: Entity;
  readonly object: Object3D;
  /** It shows while any of these does. */
  readonly parts: readonly Object3D[];
  /** In the object's space. */
  readonly middle: Vector3;
  readonly halfHeight: number;
  readonly radius: number;
  /** Where the middle was when the ground was last looked for. */
  readonly tracedFrom: Vector3;
  /** Whether the ground was an entity, which may move. */
  isOnEntity: boolean;
  isFitted: boolean;
  readonly corners: Float32Array;
  darkness: number;
}

/** A soft dark patch on the ground under each entity. All of them take one draw call. */
export class BlobShadows extends Mesh<BufferGeometry, MeshBasicMaterial> {
  readonly #world: World;
  readonly #blobs = new Set<Blob>();
  readonly #positions = new BufferAttribute(new Float32Array(MOST_BLOBS * 12), 3).setUsage(DynamicDrawUsage);
  readonly #colors = new BufferAttribute(new Float32Array(MOST_BLOBS * 16), 4).setUsage(DynamicDrawUsage);
  readonly #trace: { result: WorldTrace; ignore?: Entity } = { result: new WorldTrace() };
  readonly #vectors = Array.from({ length: 6 }, () => new Vector3());
  /** Its first frame compiles its program, so that the first entity to appear does not. */
  #hasBeenDrawn = false;

  constructor(world: World, scope: Scope) {
    const blended = { transparent: true, depthWrite: false, vertexColors: true };
    const offset = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 };
    const map = scope.own(createBlobTexture());
    super(scope.own(new BufferGeometry()), scope.own(new MeshBasicMaterial({ map, ...blended, ...offset })));
    const firsts = Array.from({ length: MOST_BLOBS }, (_, blob) => blob * 4);
    const coords = firsts.flatMap(() => CORNERS.flat().map((side) => (side + 1) / 2));
    this.geometry.setIndex(firsts.flatMap((first) => [0, 1, 2, 0, 2, 3].map((corner) => first + corner)));
    this.geometry.setAttribute("position", this.#positions).setAttribute("color", this.#colors);
    this.geometry.setAttribute("uv", new BufferAttribute(Float32Array.from(coords), 2));
    this.name = "blob shadows";
    this.frustumCulled = false;
    // Before the level's water and glass, which lie over it.
    this.renderOrder = -2;
    this.#world = world;
  }

  /** Gives an entity a shadow until the result is called, if its object holds anything solid to look at. */
  watch(entity: Entity, object: Object3D): () => void {
    const parts = object.children.filter(isSolid);
    const bounds = new Box3();
    object.updateWorldMatrix(true, true);
    for (const part of parts) bounds.expandByObject(part);
    if (bounds.isEmpty()) return () => {};
    const middle = bounds.getCenter(new Vector3()).applyMatrix4(new Matrix4().copy(object.matrixWorld).invert());
    const size = bounds.getSize(new Vector3()).divideScalar(object.parent?.matrixWorld.getMaxScaleOnAxis() ?? 1);
    // A model is often stored with its arms spread, so its body may tell its width better.
    const { body } = placementOf(entity).traits;
    const bodyWidth = body && "box" in body ? body.box.max.x - body.box.min.x : Infinity;
    const radius = Math.min(Math.sqrt(size.x * size.z), bodyWidth * 1.25) * 0.8;
    const place = {
      tracedFrom: new Vector3(NaN),
      isOnEntity: false,
      isFitted: false,
      corners: new Float32Array(12),
      darkness: 0,
    };
    const blob = { entity, object, parts, middle, halfHeight: size.y / 2, radius, ...place };
    this.#blobs.add(blob);
    return () => void this.#blobs.delete(blob);
  }

  /** Call it once the entities' objects are in place. `eye` is in the level's space. */
  update(eye: Vector3): void {
    let count = 0;
    for (const blob of this.#blobs) {
      const { object, parts, middle } = blob;
      if (count === MOST_BLOBS || !object.visible || object.userData.shadow === false || !parts.some(isVisible))
        continue;
      const from = this.#vectors[0].copy(middle).applyQuaternion(object.quaternion).add(object.position);
      const distance = from.distanceTo(eye);
      if (!(distance < FARTHEST)) continue;
      const fits = distance < FITTED_WITHIN;
      if (blob.isOnEntity || fits !== blob.isFitted || !from.equals(blob.tracedFrom)) this.#lay(blob, from, fits);
      if (blob.darkness <= 0) continue;
      const alpha = blob.darkness * (1 - MathUtils.smoothstep(distance, FARTHEST * 0.75, FARTHEST));
      this.#positions.set(blob.corners, count * 12);
      for (let corner = 0; corner < 4; corner++) this.#colors.setW(count * 4 + corner, alpha);
      count++;
    }
    this.geometry.setDrawRange(0, count * 6);
    this.visible = count > 0 || !this.#hasBeenDrawn;
    this.#positions.needsUpdate = this.#colors.needsUpdate = count > 0;
  }

  override onAfterRender(): void {
    this.#hasBeenDrawn = true;
  }

  override raycast(): void {}

  #lay(blob: Blob, from: Vector3, fits: boolean): void {
    const [, ground, right, ahead, point, end] = this.#vectors;
    blob.tracedFrom.copy(from);
    blob.isFitted = fits;
    this.#trace.ignore = blob.entity;
    const hit = this.#world.traceRay(from, end.copy(from).setY(from.y - blob.halfHeight - HIGHEST), this.#trace);
    blob.isOnEntity = Boolean(hit.entity);
    blob.darkness = 0;
    // A player's box is not what is seen of a player.
    if (hit.fraction === 1 || hit.startSolid || hit.normal.y < 0.5 || hit.entity?.isPlayer) return;
    blob.darkness = DARKNESS * Math.min(1, 1 - (from.y - blob.halfHeight - hit.point.y) / HIGHEST);
    ground.copy(hit.point).addScaledVector(hit.normal, LIFT);
    right.set(1, 0, 0).projectOnPlane(hit.normal).setLength(blob.radius);
    ahead.crossVectors(hit.normal, right);

    // The patch is all but clear beyond two thirds of its radius.
    const isSupported = (scale: number) =>
      CORNERS.every(([x, y]) => {
        point
          .copy(ground)
          .addScaledVector(right, (x * scale) / 2)
          .addScaledVector(ahead, (y * scale) / 2);
        end.copy(point).y -= UNEVENNESS;
        point.y += UNEVENNESS;
        const under = this.#world.traceRay(point, end, this.#trace);
        return under.fraction < 1 || under.startSolid;
      });
    const scale = fits ? (SHRINKINGS.find(isSupported) ?? SHRINKINGS.at(-1)!) : 1;
    for (const [corner, [x, y]] of CORNERS.entries()) {
      point
        .copy(ground)
        .addScaledVector(right, x * scale)
        .addScaledVector(ahead, y * scale);
      point.toArray(blob.corners, corner * 3);
    }
  }
}

function isVisible(object: Object3D): boolean {
  return object.visible;
}

/** Glows, sprites and text cast no shadow. */
function isSolid(object: Object3D): boolean {
  const materials = "isMesh" in object ? [(object as Mesh).material].flat() : [];
  const isGlow = "isMeshBasicMaterial" in (materials.at(0) ?? {}) && !(materials[0] as MeshBasicMaterial).map;
  return (!isGlow && materials.some((material) => !material.transparent)) || object.children.some(isSolid);
}

function createBlobTexture(): DataTexture {
  const pixels = new Uint8Array(TEXTURE_SIDE * TEXTURE_SIDE * 4);
  const along = (index: number) => (index / (TEXTURE_SIDE - 1)) * 2 - 1;
  for (let texel = 0; texel < TEXTURE_SIDE * TEXTURE_SIDE; texel++) {
    const [x, y] = [along(texel % TEXTURE_SIDE), along(Math.floor(texel / TEXTURE_SIDE))];
    pixels[texel * 4 + 3] = 255 * (1 - MathUtils.smoothstep(Math.sqrt(x * x + y * y), 0.2, 1));
  }
  const texture = new DataTexture(pixels, TEXTURE_SIDE, TEXTURE_SIDE);
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
