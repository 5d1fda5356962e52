import { type Camera, Color, Matrix4, type Object3D, Vector3, type Vector3Like } from "three";
import type { DynamicLight } from "../../level/level.js";
import type { Lamp, Lighting } from "../lighting.js";
import type { SceneNode } from "../scene.js";
import { LAMP_SLOTS, Reach, SLOT_VECTORS, type Uniforms } from "./shading.js";

/** A light as it shines in this frame, in the camera's space. */
class Shining {
  readonly position = new Vector3();
  readonly direction = new Vector3();
  readonly color = new Color();
  range = 0;
  decay = 2;
  isDistant = false;
  isDynamic = false;
  reach: number = Reach.all;
  outerCosine = -2;
  innerCosine = -1;
  /** How much it is likely to matter to the picture. */
  weight = 0;
}

/** In metres: lights within this distance of the camera matter alike. */
const NEARBY = 8;
/** A game's own lights are what the player watches. */
const DYNAMIC_WEIGHT = 100;

/** Fills the shader's few slots with the lights that matter most: the file's lamps, and those that a game adds. */
export class Lamps {
  /** Rises whenever a lamp is switched or dimmed. */
  version = 0;
  readonly #lighting: Lighting;
  readonly #uniforms: Uniforms;
  readonly #objects: ReadonlyMap<SceneNode, Object3D>;
  readonly #strengths = new Map<Lamp, number>();
  /** How many times each has been added. */
  readonly #dynamic = new Map<DynamicLight, number>();
  readonly #pool: Shining[] = [];
  readonly #chosen: Shining[] = [];
  readonly #toCamera = new Matrix4();
  readonly #matrix = new Matrix4();

  /** `objects` has those of the lamps that move. */
  constructor(lighting: Lighting, uniforms: Uniforms, objects: ReadonlyMap<SceneNode, Object3D>) {
    this.#lighting = lighting;
    this.#uniforms = uniforms;
    this.#objects = objects;
  }

  readonly strengthOf = (lamp: Lamp | undefined): number => (lamp && this.#strengths.get(lamp)) ?? 1;

  setStrength(name: string, strength: number, at: Vector3Like | undefined): void {
    const { lamps, sun } = this.#lighting;
    const named = [...lamps, sun.lamp ?? []].flat().filter((lamp) => lamp.name.toLowerCase() === name.toLowerCase());
    if (at) named.sort((a, b) => a.position.distanceToSquared(at) - b.position.distanceToSquared(at)).splice(1);
    for (const lamp of named) this.#strengths.set(lamp, strength);
    this.version++;
  }

  /** Gives what takes the light away again. */
  add(light: DynamicLight): () => void {
    const dynamic = this.#dynamic;
    dynamic.set(light, (dynamic.get(light) ?? 0) + 1);
    return () => {
      if (dynamic.get(light) === 1) dynamic.delete(light);
      else dynamic.set(light, dynamic.get(light)! - 1);
    };
  }

  update(camera: Camera, level: Object3D): void {
    const { levelUp, levelLamps, levelLampCount } = this.#uniforms;
    const chosen = this.#chosen;
    chosen.length = 0;
    this.#toCamera.multiplyMatrices(camera.matrixWorldInverse, level.matrixWorld);
    levelUp.value.set(0, 1, 0).transformDirection(this.#toCamera);
    for (const lamp of this.#lighting.lamps) this.#takeLamp(lamp, camera);
    for (const light of this.#dynamic.keys()) this.#takeLight(light, camera);

    if (chosen.length > LAMP_SLOTS) chosen.sort((a, b) => b.weight - a.weight);
    levelLampCount.value = Math.min(LAMP_SLOTS, chosen.length);
    for (let slot = 0; slot < levelLampCount.value; slot++) writeSlot(chosen[slot], levelLamps.value, slot);
  }

  #takeLamp(lamp: Lamp, camera: Camera): void {
    const object = this.#objects.get(lamp.node);
    const strength = this.strengthOf(lamp);
    if (strength === 0 || (object && !isShown(object))) return;
    const matrix = object
      ? this.#matrix.multiplyMatrices(camera.matrixWorldInverse, object.matrixWorld)
      : this.#matrix.multiplyMatrices(this.#toCamera, lamp.node.matrix);
    const shining = this.#next();
    shining.position.setFromMatrixPosition(matrix);
    shining.direction.set(0, 0, -1).transformDirection(matrix);
    shining.color.copy(lamp.color).multiplyScalar(strength);
    shining.range = lamp.range;
    shining.decay = 2;
    shining.isDistant = lamp.type === "directional";
    shining.reach = lamp.name === "" && !object ? Reach.unbaked : Reach.all;
    if (lamp.type === "spot") setCone(shining, lamp.innerCone, lamp.outerCone);
    weigh(shining, false);
  }

  #takeLight(light: DynamicLight, camera: Camera): void {
    if (light.intensity === 0 || !isShown(light)) return;
    const shining = this.#next();
    const { position, direction } = shining;
    light.getWorldPosition(position).applyMatrix4(camera.matrixWorldInverse);
    if ("target" in light) light.target.getWorldPosition(direction).applyMatrix4(camera.matrixWorldInverse);
    direction.sub(position).normalize();
    shining.color.copy(light.color).multiplyScalar(light.intensity);
    shining.isDistant = !("distance" in light);
    shining.range = "distance" in light ? light.distance : 0;
    shining.decay = "decay" in light ? light.decay : 0;
    // three.js itself shines one that is in the scene, though not on a lightmap.
    shining.reach = light.layers.test(camera.layers) && isInScene(light) ? Reach.baked : Reach.all;
    if ("angle" in light) setCone(shining, light.angle * (1 - light.penumbra), light.angle);
    weigh(shining, true);
  }

  #next(): Shining {
    const shining = (this.#pool[this.#chosen.length] ??= new Shining());
    this.#chosen.push(shining);
    // A cone that takes in everything.
    shining.outerCosine = -3;
    shining.innerCosine = -2;
    return shining;
  }
}

function setCone(shining: Shining, inner: number, outer: number): void {
  shining.outerCosine = Math.cos(outer);
  shining.innerCosine = Math.max(Math.cos(inner), shining.outerCosine + 1e-4);
}

function weigh(shining: Shining, isDynamic: boolean): void {
  shining.isDynamic = isDynamic;
  const factor = isDynamic ? DYNAMIC_WEIGHT : 1;
  const { color, position, isDistant } = shining;
  shining.weight = (factor * (color.r + color.g + color.b)) / (isDistant ? 1 : NEARBY ** 2 + position.lengthSq());
}

function writeSlot(shining: Shining, slots: Float32Array, slot: number): void {
  const at = slot * SLOT_VECTORS * 4;
  shining.position.toArray(slots, at);
  slots[at + 3] = shining.range;
  shining.color.toArray(slots, at + 4);
  slots[at + 7] = shining.reach;
  shining.direction.toArray(slots, at + 8);
  slots[at + 11] = Number(shining.isDistant);
  slots[at + 12] = shining.outerCosine;
  slots[at + 13] = shining.innerCosine;
  slots[at + 14] = shining.decay;
  slots[at + 15] = Number(shining.isDynamic);
}

function isShown(object: Object3D | null): boolean {
  return !object || (object.visible && isShown(object.parent));
}

function isInScene({ parent }: Object3D): boolean {
  return parent !== null && ("isScene" in parent || isInScene(parent));
}
