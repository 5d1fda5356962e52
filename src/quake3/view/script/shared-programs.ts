/**
 * Lets a level's scripts share programs, since each program costs a first visit some time. Passes with a few images
 * get one text, which chooses between them wherever they differ.
 *
 * One program for all would be worse: a renderer without a GPU runs every branch, and so reads every image.
 */
import type { ShaderMaterial, Texture } from "three";
import { FEW_STAGES, type PassCode } from "./pass-code.js";
import { writePassShader } from "./pass-shader.js";

/** How many different passes one program holds. Each takes a bit of `passBit`. */
const MOST_BRANCHES = 24;
/** Passes with up to so many images count as alike. */
const FEW_IMAGES = 3;

/** Passes with the very same statements. */
interface Branch {
  code: PassCode;
  materials: ShaderMaterial[];
}

export class SharedPrograms {
  /** By what passes must have in common to share a program, and then by their statements. */
  readonly #families = new Map<string, Map<string, Branch>>();

  /** All passes must be drawn on the same kind of host. */
  add(material: ShaderMaterial, code: PassCode): void {
    const { pass, images, deforms, varyings, blends, share, hidden } = code;
    const statements = JSON.stringify([deforms, ...varyings, blends, share, hidden]);
    // A program that can discard loses early depth tests, and long passes together would need too many varyings.
    const key = JSON.stringify([
      Math.max(images.length, FEW_IMAGES),
      pass.cutout,
      pass.stages.length > FEW_STAGES && statements,
    ]);
    const family = this.#families.get(key) ?? new Map<string, Branch>();
    const branch = family.get(statements) ?? { code, materials: [] };
    this.#families.set(key, family.set(statements, branch));
    branch.materials.push(material);
  }

  /** Gives every material its shaders, and `blank` for each image that it does not read. */
  write(blank: () => Texture): void {
    for (const family of this.#families.values()) {
      // The text must not depend on the order of the faces, or a program that was compiled early would be in vain.
      const branches = [...family].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, branch]) => branch);
      while (branches.length > 0) writeProgram(branches.splice(0, MOST_BRANCHES), blank);
    }
  }
}

function writeProgram(branches: readonly Branch[], blank: () => Texture): void {
  const shaders = writePassShader(branches.map(({ code }) => code));
  const maps = Math.max(...branches.map(({ code }) => code.images.length));
  for (const [index, { materials }] of branches.entries()) {
    for (const material of materials) {
      Object.assign(material, shaders);
      // A driver may compile once more for a sampler that has no texture. With the same one, nothing is bound anew.
      for (let map = 0; map < maps; map++) material.uniforms[`map${map}`] ??= { value: blank() };
      material.uniforms.passBit = { value: 1 << index };
    }
  }
}
