import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Plugin } from "vite";
import { GuffError } from "../core/errors.js";

/** A decoder for compressed glTF files. */
export type DecoderName = "draco" | "ktx2";

/** A model that needs a decoder names this extension in its JSON. */
const EXTENSIONS: Readonly<Record<DecoderName, string>> = {
  draco: "KHR_draco_mesh_compression",
  ktx2: "KHR_texture_basisu",
};
const GLTF = /\.(glb|gltf)$/i;

/** Takes the decoders that no model of a build needs out of it, but for those in `kept`. */
export function shipDecoders(kept: readonly DecoderName[]): Plugin {
  if (!Array.isArray(kept) || !kept.every((name: string) => Object.hasOwn(EXTENSIONS, name))) {
    throw new GuffError("bad-argument", `decoders must be a list of "draco" and "ktx2", not ${JSON.stringify(kept)}.`);
  }
  return {
    name: "guff:ship-decoders",
    apply: "build",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const assets = Object.values(bundle).filter((output) => output.type === "asset");
        const models = [
          ...assets.filter(({ fileName }) => GLTF.test(fileName)).map(({ source }) => Buffer.from(source)),
          ...publicModels(this.environment.config.publicDir),
        ];
        for (const [name, extension] of Object.entries(EXTENSIONS)) {
          if (kept.includes(name as DecoderName) || models.some((bytes) => bytes.includes(extension))) continue;
          for (const { fileName, originalFileNames } of assets) {
            if (originalFileNames.some((path) => basename(path).startsWith(`${name}-decoder.`)))
              delete bundle[fileName];
          }
        }
      },
    },
  };
}

function publicModels(folder: string): Buffer[] {
  if (!folder || !existsSync(folder)) return [];
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => GLTF.test(path)).map((path) => readFileSync(join(folder, path)));
}
