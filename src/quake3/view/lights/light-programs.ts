import type { BufferGeometry, Camera, Material, Scene, WebGLRenderer } from "three";
import type { Scope } from "../../../core/scope.js";
import { WarmUp } from "../warm-up.js";
import { ContextWatch } from "./draw-aside.js";
import type { PlacedLight } from "./placed-light.js";

/**
 * Each of a level's lit materials has two programs: one for plain point lights, and one with cones and shadows too. A
 * renderer without a GPU pays for code that it skips, so the second is used only while a light needs it. This mesh links
 * those programs in its first frame, and three.js keeps both.
 */
export class LightPrograms extends WarmUp {
  readonly #context: ContextWatch;
  #usesAll = false;

  constructor(like: BufferGeometry, materials: readonly Material[], scope: Scope) {
    super(
      like,
      materials.filter(({ defines }) => defines?.ALL_LIGHTS === false),
    );
    this.name = "light programs";
    this.visible = this.material.length > 0;
    // A draw would have the driver finish each program too, which most levels would wait for in vain.
    this.geometry.setDrawRange(0, 0);
    this.#context = scope.own(new ContextWatch(() => (this.visible = true)));
    scope.own(this.geometry);
  }

  /** Has the next frame finish the programs. */
  prepare(): void {
    this.visible = this.material.length > 0;
    this.geometry.setDrawRange(0, Infinity);
  }

  /** Picks the programs for the lights of a frame. */
  update(lights: readonly PlacedLight[]): void {
    const usesAll = lights.some(needsAll);
    if (usesAll === this.#usesAll) return;
    this.#usesAll = usesAll;
    for (const material of this.material) pick(material, usesAll);
  }

  override onBeforeRender(
    renderer: WebGLRenderer,
    _scene: Scene,
    _camera: Camera,
    _: BufferGeometry,
    material: Material,
  ): void {
    this.#context.watch(renderer);
    pick(material, !this.#usesAll);
  }

  override onAfterRender(
    renderer: WebGLRenderer,
    scene: Scene,
    _camera?: Camera,
    _?: BufferGeometry,
    material?: Material,
  ): void {
    if (material) pick(material, this.#usesAll);
    super.onAfterRender(renderer, scene);
  }
}

function needsAll({ light, cell }: PlacedLight): boolean {
  return cell >= 0 || !("isPointLight" in light);
}

/** A scene's `overrideMaterial` is left as it is. */
function pick(material: Material, usesAll: boolean): void {
  if (material.defines?.ALL_LIGHTS === undefined) return;
  material.defines.ALL_LIGHTS = usesAll;
  material.needsUpdate = true;
}
