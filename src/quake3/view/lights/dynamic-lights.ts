import { type Camera, Frustum, Matrix4, type Object3D, Sphere, Vector3 } from "three";
import { checkOptions, quote } from "../../../core/checks.js";
import { GuffError } from "../../../core/errors.js";
import type { DynamicLight, DynamicLightOptions } from "../../../level/level.js";
import { LightSlots } from "./light-slots.js";
import { PlacedLight } from "./placed-light.js";
import { SHADOW_CELLS } from "./shadow-chunk.js";
import { undoable, type Undo } from "./undo.js";

const KINDS = ["isPointLight", "isSpotLight", "isDirectionalLight"];

/** The lights that shine on a level. Its materials take `uniforms`, and include `DYNAMIC_LIGHT_CHUNK`. */
export class DynamicLights {
  readonly #slots = new LightSlots();
  readonly uniforms = this.#slots.uniforms;
  /** Those that gave light at the last `update`. */
  readonly shining: PlacedLight[] = [];
  /** Those among them that cast shadows, by their cell. */
  readonly casting: PlacedLight[] = [];
  readonly #added = new Map<DynamicLight, PlacedLight>();
  readonly #eye = new Vector3();
  readonly #matrix = new Matrix4();
  readonly #level = new Sphere();
  readonly #glow = new Sphere();
  readonly #frustum = new Frustum();
  readonly #nearerFirst = (a: PlacedLight, b: PlacedLight): number => this.#rank(a) - this.#rank(b);

  /** A light that is added twice shines once, with the later options, until both are undone. */
  add(light: DynamicLight, options: DynamicLightOptions = {}): Undo {
    if (!light?.isLight || !KINDS.some((kind) => kind in light)) {
      throw new GuffError("bad-argument", "addLight takes a three.js PointLight, SpotLight or DirectionalLight.");
    }
    checkOptions(options, ["shadows", "holder"], "addLight");
    const { shadows = false, holder } = options;
    if (typeof shadows !== "boolean" && shadows !== "level") {
      throw new GuffError("bad-argument", `addLight's shadows must be true, false or "level", not ${quote(shadows)}.`);
    }
    if (holder !== undefined && !holder?.isObject3D) {
      throw new GuffError("bad-argument", "addLight's holder must be a three.js Object3D.");
    }
    const placed = this.#added.get(light) ?? new PlacedLight(light);
    placed.options = { ...options };
    placed.uses++;
    this.#added.set(light, placed);
    return undoable(() => {
      if (--placed.uses === 0) this.#added.delete(light);
    });
  }

  /** Fills the slots for a camera. `levelToWorld` is the view's `matrixWorld`, and `bounds` are in the level's space. */
  update(camera: Camera, levelToWorld: Matrix4, bounds: Sphere): void {
    const { shining, casting } = this;
    if (this.#added.size === 0 && shining.length === 0) return;
    shining.length = casting.length = 0;
    this.#level.copy(bounds).applyMatrix4(levelToWorld);
    for (const placed of this.#added.values()) {
      placed.cell = -1;
      if (!(placed.light.intensity > 0 && isShown(placed.light) && placed.update(this.#level))) continue;
      (placed.shadows ? casting : shining).push(placed);
    }
    this.#eye.setFromMatrixPosition(camera.matrixWorld);
    if (casting.length > SHADOW_CELLS) {
      this.#frustum.setFromProjectionMatrix(
        this.#matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
      );
      // The others stay dark: without shadows they would shine through walls.
      casting.sort(this.#nearerFirst).length = SHADOW_CELLS;
    }
    for (let cell = 0; cell < casting.length; cell++) {
      casting[cell].cell = cell;
      shining.push(casting[cell]);
    }
    this.#slots.fill(shining, this.#eye, this.#matrix.copy(levelToWorld).invert());
  }

  dispose(): void {
    this.#added.clear();
    this.shining.length = this.casting.length = 0;
  }

  /** A light whose reach is out of view comes after all that are in it. */
  #rank(placed: PlacedLight): number {
    const isSeen = placed.reach <= 0 || this.#frustum.intersectsSphere(this.#glow.set(placed.position, placed.reach));
    return placed.distanceTo(this.#eye) + (isSeen ? 0 : 1e9);
  }
}

export function isShown(object: Object3D | null): boolean {
  return object === null || (object.visible && isShown(object.parent));
}
