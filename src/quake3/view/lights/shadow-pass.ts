import {
  type BufferGeometry,
  type Camera,
  Color,
  type Material,
  NearestFilter,
  OrthographicCamera,
  PerspectiveCamera,
  Scene,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Scope } from "../../../core/scope.js";
import { linkOnly, WarmUp } from "../warm-up.js";
import { ContextWatch, drawAside } from "./draw-aside.js";
import type { DynamicLights } from "./dynamic-lights.js";
import type { PlacedLight } from "./placed-light.js";
import type { ShadowCasters } from "./shadow-casters.js";
import { CELL_SIDE, CUBE_FACES, CUBE_SIDE, Projection } from "./shadow-chunk.js";

/** Before mirrors, whose pictures have shadows too. */
const ORDER = -2_000_000;
/** In metres. What is nearer to a light than this does not block it. */
const NEAR = 0.03;

interface ShadowPassOptions {
  /** The pass borrows a geometry and a material of the level, so that it needs no program itself. */
  like: BufferGeometry;
  material: Material;
  lights: DynamicLights;
  casters: ShadowCasters;
  scope: Scope;
}

/** Draws the shadows of dynamic lights. It is a mesh of no size, since only a mesh is handed the renderer in a frame. */
export class ShadowPass extends WarmUp {
  readonly #lights: DynamicLights;
  readonly #casters: ShadowCasters;
  readonly #context: ContextWatch;
  readonly #scene = new Scene();
  readonly #cone = new PerspectiveCamera();
  readonly #parallel = new OrthographicCamera();
  /** One texel, until a light casts shadows. */
  readonly #target = new WebGLRenderTarget(1, 1, { minFilter: NearestFilter, magFilter: NearestFilter });
  readonly #ownAxes = [new Vector3(), new Vector3(), new Vector3()];
  readonly #axes = [new Vector3(), new Vector3(), new Vector3()];
  #isDue = false;

  constructor({ like, material, lights, casters, scope }: ShadowPassOptions) {
    super(like, [material]);
    this.name = "shadows";
    this.renderOrder = ORDER;
    linkOnly(this.geometry);
    this.#lights = lights;
    this.#casters = casters;
    this.#context = scope.own(
      new ContextWatch(() => {
        casters.forgetPrograms();
        // Were it freed later, three.js would ask the new context to delete what the old one had.
        this.#target.dispose();
      }),
    );
    this.#scene.background = new Color(1, 1, 1);
    this.#scene.matrixWorldAutoUpdate = false;
    this.#cone.matrixAutoUpdate = this.#parallel.matrixAutoUpdate = false;
    this.#target.scissorTest = true;
    scope.own(this.#target);
    scope.own(this.geometry);
  }

  /** Call it once a frame, after the lights. A frame without shadows does not draw the pass at all. */
  update(): void {
    const { isNeeded, uncompiled } = this.#casters;
    this.visible = this.#isDue = isNeeded && (this.#lights.casting.length > 0 || uncompiled.size > 0);
  }

  override onBeforeRender(renderer: WebGLRenderer, scene: Scene, viewer: Camera): void {
    if (!this.#isDue) return;
    this.#isDue = false;
    this.#context.watch(renderer);
    const { casting, uniforms } = this.#lights;
    if (casting.length > 0) {
      this.#target.setSize(CELL_SIDE * 2, CELL_SIDE * 2);
      uniforms.dynamicShadows.value = this.#target.texture;
    }
    drawAside(renderer, viewer, () => {
      if (this.#casters.uncompiled.size > 0) {
        this.#scene.children = this.#casters.takeUncompiled();
        this.#draw(renderer, this.#cone, 0, 0, 1);
      }
      for (const light of casting) this.#drawLight(renderer, scene, light);
    });
    this.#scene.children.length = 0;
  }

  #drawLight(renderer: WebGLRenderer, scene: Scene, light: PlacedLight): void {
    const { projection, cell, right, forward } = light;
    this.#casters.gather(light, scene, this.#scene.children);
    this.#casters.range.value = light.range;
    const camera = this.#cameraFor(light);
    const [ownAxes, axes] = [this.#ownAxes, this.#axes];
    ownAxes[0].copy(right);
    ownAxes[1].crossVectors(right, forward);
    ownAxes[2].copy(forward);

    const isCube = projection === Projection.cube;
    const side = isCube ? CUBE_SIDE : CELL_SIDE;
    for (let face = 0; face < (isCube ? CUBE_FACES.length : 1); face++) {
      for (let axis = 0; axis < 3; axis++) {
        const own = CUBE_FACES[face][axis];
        axes[axis].copy(ownAxes[Math.abs(own) - 1]).multiplyScalar(Math.sign(own));
      }
      camera.matrix.makeBasis(axes[0], axes[1], axes[2].negate()).setPosition(light.position);
      camera.matrixWorldNeedsUpdate = true;
      const x = (cell % 2) * CELL_SIDE + (face % 3) * side;
      const y = Math.floor(cell / 2) * CELL_SIDE + Math.floor(face / 3) * side;
      this.#draw(renderer, camera, x, y, side);
    }
  }

  #cameraFor({ projection, spread, range }: PlacedLight): Camera {
    const camera = projection === Projection.parallel ? this.#parallel : this.#cone;
    this.#parallel.right = this.#parallel.top = spread;
    this.#parallel.left = this.#parallel.bottom = -spread;
    this.#cone.fov = (Math.atan(spread) * 360) / Math.PI;
    camera.near = Math.min(NEAR, range / 2);
    camera.far = range;
    camera.updateProjectionMatrix();
    return camera;
  }

  #draw(renderer: WebGLRenderer, camera: Camera, x: number, y: number, side: number): void {
    this.#target.viewport.set(x, y, side, side);
    this.#target.scissor.copy(this.#target.viewport);
    renderer.setRenderTarget(this.#target);
    renderer.render(this.#scene, camera);
  }
}
