import { Matrix4, Vector3, type Camera, type Object3D, type PointLight } from "three";
import { GuffError } from "../../../core/errors.js";
import { LightSlots, type PlacedLight } from "./light-slots.js";
import { undoable, type Undo } from "./undo.js";

/** The point lights that shine on a level. Its materials take `uniforms`, and include `DYNAMIC_LIGHT_CHUNK`. */
export class DynamicLights {
  readonly #slots = new LightSlots();
  readonly uniforms = this.#slots.uniforms;
  readonly #added = new Map<PointLight, PlacedLight & { uses: number }>();
  readonly #shining: PlacedLight[] = [];
  readonly #eye = new Vector3();
  readonly #fromWorld = new Matrix4();

  /** Those that gave light at the last `update`. */
  get shining(): readonly PlacedLight[] {
    return this.#shining;
  }

  /** A light that is added twice shines once, until both are undone. */
  add(light: PointLight): Undo {
    if (!light?.isPointLight) throw new GuffError("bad-argument", "addLight takes a three.js PointLight.");
    const entry = this.#added.get(light) ?? { light, position: new Vector3(), uses: 0 };
    entry.uses++;
    this.#added.set(light, entry);
    return undoable(() => {
      if (--entry.uses === 0) this.#added.delete(light);
    });
  }

  /** Fills the slots for a camera. `levelToWorld` is the view's `matrixWorld`. */
  update(camera: Camera, levelToWorld: Matrix4): void {
    const shining = this.#shining;
    if (this.#added.size === 0 && shining.length === 0) return;
    shining.length = 0;
    for (const entry of this.#added.values()) {
      const { light, position } = entry;
      light.getWorldPosition(position);
      // One NaN would blacken every wall.
      const isFinite = Number.isFinite(position.lengthSq() + light.intensity + light.distance + light.decay);
      if (isFinite && light.intensity > 0 && isShown(light)) shining.push(entry);
    }
    this.#eye.setFromMatrixPosition(camera.matrixWorld);
    this.#slots.fill(shining, this.#eye, this.#fromWorld.copy(levelToWorld).invert());
  }

  dispose(): void {
    this.#added.clear();
    this.#shining.length = 0;
  }
}

function isShown(object: Object3D | null): boolean {
  return object === null || (object.visible && isShown(object.parent));
}
