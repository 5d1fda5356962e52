import { Cache } from "../../../core/cache.js";
import type { Warning } from "../../../core/errors.js";
import type { Scope } from "../../../core/scope.js";
import type { Files } from "../../../toolkit/files/types.js";
import { ImageWorkers } from "../../../toolkit/graphics/image-workers.js";
import type { DecodedImage } from "../../../toolkit/graphics/images.js";
import type { ScriptedLook, Scripts } from "../../../toolkit/models/coat.js";
import { readShaderSpec } from "../../formats/read-shader-spec.js";
import { loadShaders, type ShaderLibrary } from "../../formats/shader-library.js";
import { shaderKey } from "../../formats/shader-script.js";
import { SORT, type ShaderSpec } from "../../formats/shader-spec.js";
import { ImageReader } from "../image-reader.js";
import { scriptImageNames, ScriptTextures } from "../script/script-textures.js";
import { ScriptCoat } from "./script-coat.js";

export interface ModelScriptsOptions {
  readonly files: Files;
  /** Makes no coats, and so decodes no image. */
  readonly headless: boolean;
  readonly onWarning: (warning: Warning) => void;
}

interface Loaded {
  readonly look?: ScriptedLook;
  readonly textures?: ScriptTextures;
}

/** Shader scripts for a `ModelLibrary`. Models that use one script share its textures. */
export class ModelScripts implements Scripts {
  readonly #options: ModelScriptsOptions;
  readonly #loaded = new Cache<Loaded>({
    load: (key) => this.#load(key.slice(key.indexOf(" ") + 1)),
    release: ({ textures }) => textures?.dispose(),
  });
  readonly #workers = new ImageWorkers();
  /** Scripts that load together share one reader. It remembers every image, so it is not kept. */
  readonly #readers = new Cache({
    load: async () => {
      const warnings: Warning[] = [];
      return { reader: new ImageReader(this.#options.files, warnings, this.#workers), warnings };
    },
  });
  #read: { sources: number; library: Promise<ShaderLibrary> } | undefined;

  constructor(options: ModelScriptsOptions) {
    this.#options = options;
  }

  async find(shader: string, scope: Scope): Promise<ScriptedLook | undefined> {
    // A new mount may change what a name means.
    const key = `${this.#options.files.sources.length} ${shaderKey(shader)}`;
    return (await scope.adopt(this.#loaded.acquire(key))).value.look;
  }

  dispose(): void {
    this.#loaded.dispose();
  }

  async #load(name: string): Promise<Loaded> {
    const { files, headless, onWarning } = this.#options;
    const sources = files.sources.length;
    if (this.#read?.sources !== sources) this.#read = { sources, library: loadShaders(files) };
    const library = await this.#read.library.catch((error: unknown) => {
      this.#read = undefined;
      throw error;
    });
    const script = library.get(name);
    const fault = !script && library.faultOf(name);
    if (fault) onWarning(fault);
    const spec = script && readShaderSpec(script, onWarning);
    if (!spec) return {};
    if (headless || isOrdinary(spec)) {
      const cutOut = spec.stages.at(0)?.alphaTest !== undefined;
      return { look: { image: scriptImageNames(spec).at(0), cutOut, twoSided: spec.cull === "none" } };
    }
    const textures = new ScriptTextures(await this.#readImages(spec));
    return { look: { coat: new ScriptCoat(spec, textures) }, textures };
  }

  async #readImages(spec: ShaderSpec): Promise<Map<string, DecodedImage>> {
    const reading = await this.#readers.acquire("");
    const { reader, warnings } = reading.value;
    const images = await reader.readNamed(scriptImageNames(spec)).finally(() => reading.dispose());
    for (const warning of warnings.splice(0)) this.#options.onWarning(warning);
    return images;
  }
}

/** One still image under the light. An ordinary material shows that, and takes shadows too. */
function isOrdinary({ stages, deforms, cull, sort, mipmaps }: ShaderSpec): boolean {
  if (stages.length !== 1 || deforms.length > 0 || cull === "front" || sort !== SORT.opaque || !mipmaps) return false;
  const [{ source, blend, color, alpha, alphaTest, coords, coordChanges }] = stages;
  const isStill = source.type === "images" && source.names.length === 1 && !source.clamp;
  const isSolid = !blend && (!alphaTest || (alphaTest === "ge128" && alpha.type === "constant" && alpha.alpha === 1));
  return isStill && isSolid && color.type === "lightingDiffuse" && coords.type === "base" && coordChanges.length === 0;
}
