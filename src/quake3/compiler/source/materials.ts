import { Contents, FLUIDS, Surface } from "../../../level/flags.js";
import type { MapEntity } from "../../formats/map/map-file.js";
import { withPackedFiles } from "../../formats/packed-files.js";
import type { ShaderLibrary } from "../../formats/shader-library.js";
import { shaderKey } from "../../formats/shader-script.js";
import { surfaceLook } from "../../formats/surface-look.js";
import type { Job } from "../job.js";
import type { Material } from "../source.js";
import type { Dialect } from "./dialect.js";
import { shadingOf } from "./shading.js";
import { applyParms } from "./surface-parms.js";
import { findTexture, type Texture, type TextureSources } from "./textures.js";
import type { Wads } from "./wads.js";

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
  readonly #sources: TextureSources;
  readonly #textures = new Map<string, Texture>();
  readonly #indices = new Map<string, number>();

  constructor(shaders: ShaderLibrary, job: Job, { dialect, wads }: { dialect: Dialect; wads: Wads }) {
    this.shaders = shaders;
    this.#job = { ...job, files: withPackedFiles(job.files, this.packedFiles) };
    this.#sources = { files: this.#job.files, packedFiles: this.packedFiles, shaders, wads, dialect };
  }

  /** The texture of a full name. `line` is where it is used, for the one warning that a missing one gives. */
  async texture(name: string, line: number): Promise<Texture> {
    const key = shaderKey(name);
    const known = this.#textures.get(key);
    if (known) return known;
    const at = `${this.#job.fileName}:${line}`;
    const { texture, problem, hidesPicture } = await findTexture(name, this.#sources);
    this.#textures.set(key, texture);
    // A game's scripts have many faults, of which only those in this map's shaders matter.
    const broken = !texture.script && this.shaders.faultOf(name);
    if (broken) this.#job.warn(broken);
    else if (problem && !NEEDS_NO_IMAGE.test(name)) {
      this.#sources.wads.warnOfAbsent();
      this.#job.warn({ code: "missing-texture", message: `${at}: ${name} ${problem}.` });
    }
    if (hidesPicture) {
      const advice = "Rename it to have it drawn, or move it to textures/tools/ if it is meant so";
      this.#job.warn({
        code: "tool-texture",
        message: `${at}: ${name} is a tool by its name, and is unseen. ${advice}.`,
      });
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

  /** What gives a brush, a side or a patch of an entity the material that is lit as the entity's keys ask. */
  shadingBy(entity: MapEntity): <Part extends { material: number }>(part: Part) => Part {
    const shading = shadingOf(entity, this.#sources.dialect);
    return (part) => (shading ? { ...part, material: this.#add({ ...this.list[part.material], shading }) } : part);
  }

  #add(material: Material): number {
    const key = `${material.contents} ${material.surfaceFlags} ${JSON.stringify(material.shading)} ${material.name}`;
    const index = this.#indices.get(key) ?? this.list.push(material) - 1;
    this.#indices.set(key, index);
    return index;
  }
}
