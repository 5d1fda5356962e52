import { GuffError } from "../../../core/errors.js";
import { NAME_BYTES } from "../../formats/bsp-layout.js";
import { Contents, FLUIDS, Surface } from "../../../level/flags.js";
import { withPackedFiles } from "../../formats/packed-files.js";
import type { ShaderLibrary } from "../../formats/shader-library.js";
import { shaderKey } from "../../formats/shader-script.js";
import { surfaceLook } from "../../formats/surface-look.js";
import type { Job } from "../job.js";
import type { Material } from "../source.js";
import { applyParms } from "./surface-parms.js";
import { findTexture, type Texture } from "./textures.js";

const SEE_THROUGH = Contents.translucent | FLUIDS;
/** Tools that have a look of their own without an image, and TrenchBroom's name for no texture at all. */
const NEEDS_NO_IMAGE = /^textures\/((common\/)?(sky|water|slime|lava)|__tb_empty)$/i;

/** Looks textures up once each, and numbers the materials that are made of them. */
export class Materials {
  readonly list: Material[] = [];
  readonly shaders: ShaderLibrary;
  /** Files to store in the level, by normalized path. `texture` finds the images among them, as the game will. */
  readonly packedFiles = new Map<string, Uint8Array<ArrayBuffer>>();

  readonly #job: Job;
  readonly #textures = new Map<string, Texture>();
  readonly #indices = new Map<string, number>();

  constructor(shaders: ShaderLibrary, job: Job) {
    this.shaders = shaders;
    this.#job = { ...job, files: withPackedFiles(job.files, this.packedFiles) };
  }

  /** The texture of a full name. `line` is where it is used, for the one warning that a missing one gives. */
  async texture(name: string, line: number): Promise<Texture> {
    const key = shaderKey(name);
    const known = this.#textures.get(key);
    if (known) return known;
    const at = `${this.#job.fileName}:${line}`;
    if (new TextEncoder().encode(name).length >= NAME_BYTES) {
      throw new GuffError(
        "name-too-long",
        `${at}: The name ${name.slice(0, 128)} is longer than ${NAME_BYTES - 1} bytes.`,
      );
    }
    const { texture, problem } = await findTexture(name, this.shaders, this.#job);
    this.#textures.set(key, texture);
    // A game's scripts have many faults, of which only those in this map's shaders matter.
    const broken = !texture.script && this.shaders.faultOf(name);
    if (broken) this.#job.warn(broken);
    else if (problem && !NEEDS_NO_IMAGE.test(name)) {
      this.#job.warn({ code: "missing-texture", message: `${at}: ${name} ${problem}.` });
    }
    return texture;
  }

  /** The material of a texture, with more `surfaceparm` words than its own. */
  indexOf(texture: Texture, moreParms: readonly string[] = []): number {
    const { name, script, image } = texture;
    const { contents, surfaceFlags } = applyParms([...texture.parms, ...moreParms]);
    const look = surfaceLook({ name, contents, surfaceFlags }, script);
    const hidden = (surfaceFlags & (Surface.noDraw | Surface.skip | Surface.hint)) !== 0;
    const drawn = !hidden && (look.drawn || (contents & Contents.fog) !== 0);
    const usesLightmap = script?.stages.flat().some(({ args }) => args[0]?.toLowerCase() === "$lightmap") ?? true;
    const lightmapped = drawn && usesLightmap && !look.sky && (surfaceFlags & Surface.noLightmap) === 0;
    const hasHoles = (surfaceFlags & (Surface.alphaShadow | Surface.lightFilter)) !== 0;
    const opaque = !hasHoles && (contents & SEE_THROUGH) === 0 && (contents & Contents.solid) !== 0;
    return this.#add({ name, contents, surfaceFlags, drawn, lightmapped, opaque, script, image });
  }

  #add(material: Material): number {
    const key = `${material.contents} ${material.surfaceFlags} ${material.name}`;
    const index = this.#indices.get(key) ?? this.list.push(material) - 1;
    this.#indices.set(key, index);
    return index;
  }
}
