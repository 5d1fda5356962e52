/**
 * Gets a level's programs ready. The first frame links them all, so that play compiles nothing, but draws only what its
 * camera sees. Drivers put off some work until a material first draws, and its textures go to the GPU only then, so each
 * of the next frames draws one more material out of sight.
 *
 * A lit material has two programs: one for plain point lights, and one with cones and shadows too. A renderer without a
 * GPU pays for code that it skips, so the second is used only while a light needs it.
 */
import { BufferGeometry, type Material, Mesh, ShaderMaterial, UniformsLib, UniformsUtils } from "three";
import type { Scope } from "../../core/scope.js";
import { ContextWatch } from "./lights/draw-aside.js";
import type { PlacedLight } from "./lights/placed-light.js";
import { defineOutput } from "./script/script-material.js";
import { VertexBuffer } from "./vertex-buffer.js";
import { linkOnly, WarmUp } from "./warm-up.js";

export class LevelPrograms {
  /** For the view to hold. */
  readonly meshes: readonly Mesh[];
  /** A material that costs no program and no texture of its own. It is solid, if any of the level's is. */
  readonly spare: Material;
  readonly #materials: readonly ShaderMaterial[];
  readonly #lit: readonly ShaderMaterial[];
  readonly #finisher: WarmUp;
  /** The materials that have yet to draw with the program that they have now. */
  readonly #unfinished = new Set<Material>();
  /** The lit materials that have yet to draw with their other program. */
  #otherUnfinished: readonly Material[];
  #usesAll = false;
  #isFirstFrame = true;
  /** While `finish` runs: which programs to use, whatever the lights. */
  #forced: boolean | undefined;

  constructor(like: BufferGeometry, materials: readonly ShaderMaterial[], scope: Scope) {
    this.#materials = materials;
    this.#lit = materials.filter(isLit);
    this.#otherUnfinished = this.#lit;
    const standIns = standInsFor(materials, scope);
    this.spare = standIns.find(({ transparent }) => !transparent) ?? standIns[0];
    const linker = new WarmUp(like, standIns);
    const context = scope.own(new ContextWatch(() => (linker.visible = true)));
    linker.onBeforeRender = (renderer) => context.watch(renderer);
    linkOnly(scope.own(linker.geometry));
    this.#finisher = new WarmUp(like, [...materials]);
    scope.own(this.#finisher.geometry);
    this.meshes = [linker, this.#finisher];
    this.#expectDraws(materials);
  }

  /** Call it once a frame, with the lights that shine in it. */
  update(lights: readonly PlacedLight[]): void {
    this.#pick(this.#forced ?? lights.some(needsAll));
    const finisher = this.#finisher;
    if (this.#forced !== undefined) finisher.drawWith(this.#materials);
    else if (this.#isFirstFrame || this.#unfinished.size === 0) finisher.visible = false;
    else finisher.drawWith([...this.#unfinished].slice(0, 1));
    this.#isFirstFrame = false;
  }

  /** Leaves the driver nothing to do later. `drawFrame` must draw the view. */
  finish(drawFrame: () => void): void {
    try {
      for (const usesAll of this.#lit.length > 0 ? [true, false] : [false]) {
        this.#forced = usesAll;
        drawFrame();
      }
    } finally {
      this.#forced = undefined;
    }
  }

  #pick(usesAll: boolean): void {
    if (usesAll === this.#usesAll) return;
    this.#usesAll = usesAll;
    for (const material of this.#lit) {
      material.defines.ALL_LIGHTS = usesAll;
      material.needsUpdate = true;
    }
    const due = this.#otherUnfinished;
    this.#otherUnfinished = this.#lit.filter((material) => this.#unfinished.delete(material));
    this.#expectDraws(due);
  }

  #expectDraws(materials: readonly Material[]): void {
    for (const material of materials) {
      this.#unfinished.add(material);
      material.onBeforeRender = () => {
        this.#unfinished.delete(material);
        // Deleting the property would slow every later read of the material.
        material.onBeforeRender = ignore;
      };
    }
  }
}

function ignore(): void {}

/** A mesh that is never drawn, with every program of some materials, for `renderer.compile`. `scope` keeps the programs. */
export function samplePrograms(materials: readonly ShaderMaterial[], scope: Scope): Mesh {
  // A program depends on which attributes there are.
  const geometry = Object.assign(new BufferGeometry(), { attributes: new VertexBuffer(0).attributes });
  return new Mesh(geometry, standInsFor(materials, scope));
}

function isLit({ defines }: ShaderMaterial): boolean {
  return defines.ALL_LIGHTS !== undefined;
}

function needsAll({ light, cell }: PlacedLight): boolean {
  return cell >= 0 || !("isPointLight" in light);
}

/** A material for each program, without textures. three.js keeps a program for as long as any material has used it. */
function standInsFor(materials: readonly ShaderMaterial[], scope: Scope): ShaderMaterial[] {
  const standIns = new Map<string, ShaderMaterial>();
  for (const material of materials) {
    const { name, vertexShader, fragmentShader, side, transparent, blending, toneMapped, fog, clipping } = material;
    const settings = { vertexShader, fragmentShader, side, transparent, blending, toneMapped, fog, clipping };
    const variants = isLit(material) ? [{ ALL_LIGHTS: false }, { ALL_LIGHTS: true }] : [{}];
    for (const variant of variants) {
      const defines = { ...material.defines, ...variant };
      const key = JSON.stringify([settings, defines]);
      if (standIns.has(key)) continue;
      const uniforms = UniformsUtils.clone(UniformsLib.fog);
      const standIn = new ShaderMaterial({ ...settings, name, defines, uniforms, forceSinglePass: true });
      Object.assign(standIn, { onBeforeCompile: defineOutput, onBeforeRender: ignore });
      standIns.set(key, scope.own(standIn));
    }
  }
  return [...standIns.values()];
}
