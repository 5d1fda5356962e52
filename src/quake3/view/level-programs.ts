/**
 * Gets a level's programs ready. The first frame links them all, so that play compiles nothing, but draws only what its
 * camera sees. Drivers put off some work until a material first draws, and its textures go to the GPU only then, so each
 * of the next frames draws one more material out of sight.
 *
 * A lit material has two programs: one without dynamic lights, and one with every kind. A renderer without a GPU pays
 * for code that it skips, so the second is used only while a light shines.
 */
import { type BufferGeometry, type Material, type Mesh, ShaderMaterial, UniformsLib, UniformsUtils } from "three";
import type { Scope } from "../../core/scope.js";
import { ContextWatch } from "./lights/draw-aside.js";
import { defineOutput } from "./script/script-material.js";
import { linkOnly, WarmUp } from "./warm-up.js";

/** Frames for which the lit programs outlast the last light, so that a run of flashes does not switch them to and fro. */
const LINGER = 120;
/** The frame from which the programs that are not in use are finished too. */
const SETTLED = 30;

export class LevelPrograms {
  /** For the view to hold. */
  readonly meshes: Mesh[];
  /** A material that costs no program and no texture of its own. It is solid, if any of the level's is. */
  readonly spare: Material;
  readonly #materials: readonly ShaderMaterial[];
  readonly #lit: readonly ShaderMaterial[];
  readonly #finisher: WarmUp;
  /** Each has yet to draw some materials that are not the faces'. */
  readonly #otherFinishers: WarmUp[] = [];
  readonly #scope: Scope;
  /** The materials that have yet to draw without dynamic lights, and with them. */
  readonly #unfinished: { dark: Set<ShaderMaterial>; lit: Set<ShaderMaterial> };
  /** The material that has its other program for this frame, to finish it. */
  #switched: ShaderMaterial | undefined;
  #usesLights = false;
  #frame = 0;
  #litUntil = 0;
  /** While `finish` runs: which programs to use, whatever the lights. */
  #forced: boolean | undefined;

  constructor(like: BufferGeometry, materials: readonly ShaderMaterial[], scope: Scope) {
    this.#materials = materials;
    this.#scope = scope;
    this.#lit = materials.filter(takesLights);
    this.#unfinished = { dark: new Set(), lit: new Set(this.#lit) };
    const standIns = standInsFor(materials, scope);
    this.spare = standIns.find(({ transparent }) => !transparent) ?? standIns[0];
    const linker = new WarmUp(like, standIns);
    const context = scope.own(new ContextWatch(() => (linker.visible = true)));
    linker.onBeforeRender = (renderer) => context.watch(renderer);
    linkOnly(scope.own(linker.geometry));
    this.#finisher = new WarmUp(like, [...materials]);
    scope.own(this.#finisher.geometry);
    this.meshes = [linker, this.#finisher];
    this.drawAgain();
  }

  /** Takes on some materials with a geometry of their own. Gives the meshes that it adds. */
  include({ geometry, materials }: { geometry: BufferGeometry; materials: Material[] }): Mesh[] {
    const [linker, finisher] = [new WarmUp(geometry, materials), new WarmUp(geometry, materials)];
    linkOnly(this.#scope.own(linker.geometry));
    this.#scope.own(finisher.geometry);
    finisher.visible = false;
    this.#otherFinishers.push(finisher);
    this.meshes.push(linker, finisher);
    return [linker, finisher];
  }

  /** Gives each material another turn to draw out of sight, as after some have got new textures. */
  drawAgain(): void {
    for (const material of this.#materials) {
      this.#unfinishedLike(material).add(material);
      material.onBeforeRender = () => this.#noteDraw(material);
    }
  }

  /** Call it once a frame, and say whether a dynamic light shines in it. */
  update(hasLights: boolean): void {
    this.#frame++;
    if (hasLights) this.#litUntil = this.#frame + LINGER;
    const usesLights = this.#forced ?? this.#frame < this.#litUntil;
    if (usesLights !== this.#usesLights) for (const material of this.#lit) useLights(material, usesLights);
    else if (this.#switched) useLights(this.#switched, usesLights);
    this.#usesLights = usesLights;
    this.#switched = undefined;
    this.#finisher.visible = false;
    if (this.#forced !== undefined) this.#finisher.drawWith(this.#materials);
    else if (this.#frame > 1) this.#finishNext(hasLights);
  }

  /** Leaves the driver nothing to do later. `drawFrame` must draw the view. */
  finish(drawFrame: () => void): void {
    try {
      for (const usesLights of this.#lit.length > 0 ? [true, false] : [false]) {
        this.#forced = usesLights;
        drawFrame();
      }
    } finally {
      this.#forced = undefined;
    }
  }

  #finishNext(hasLights: boolean): void {
    const other = this.#otherFinishers.pop();
    if (other) other.visible = true;
    const { dark, lit } = this.#unfinished;
    if (other || dark.size + lit.size === 0) return;
    let next = this.#materials.find((material) => this.#unfinishedLike(material).has(material));
    if (!next && !hasLights && this.#frame >= SETTLED) {
      // With no light to add, the picture stays the same.
      [next] = this.#usesLights ? dark : lit;
      this.#switched = next;
      useLights(next, !this.#usesLights);
    }
    if (next) this.#finisher.drawWith([next]);
  }

  #unfinishedLike({ defines }: ShaderMaterial): Set<ShaderMaterial> {
    return defines.DYNAMIC_LIGHTS ? this.#unfinished.lit : this.#unfinished.dark;
  }

  #noteDraw(material: ShaderMaterial): void {
    this.#unfinishedLike(material).delete(material);
    const { dark, lit } = this.#unfinished;
    // Deleting the property would slow every later read of the material.
    if (!dark.has(material) && !lit.has(material)) material.onBeforeRender = ignore;
  }
}

function useLights(material: ShaderMaterial, usesLights: boolean): void {
  material.defines.DYNAMIC_LIGHTS = usesLights;
  material.needsUpdate = true;
}

function ignore(): void {}

function takesLights({ userData }: ShaderMaterial): boolean {
  return userData.takesLights === true;
}

/** A material for each program, without textures. three.js keeps a program for as long as any material has used it. */
export function standInsFor(materials: readonly ShaderMaterial[], scope: Scope): ShaderMaterial[] {
  const standIns = new Map<string, ShaderMaterial>();
  for (const material of materials) {
    const { name, vertexShader, fragmentShader, side, transparent, blending, toneMapped, fog, clipping } = material;
    const settings = { vertexShader, fragmentShader, side, transparent, blending, toneMapped, fog, clipping };
    const variants = takesLights(material) ? [{ DYNAMIC_LIGHTS: false }, { DYNAMIC_LIGHTS: true }] : [{}];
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
