import { GuffError, messageOf } from "../../core/errors.js";

/** Optional peers, which `guff new` puts in a project: only a build needs them. */
export const COMPRESSORS = ["@gltf-transform/core", "@gltf-transform/extensions", "meshoptimizer", "sharp"];

export type Compressors = Awaited<ReturnType<typeof importCompressors>>;

export async function importCompressors() {
  try {
    const [core, { EXTMeshoptCompression }, { MeshoptDecoder, MeshoptEncoder }, { default: sharp }] = await Promise.all(
      [import("@gltf-transform/core"), import("@gltf-transform/extensions"), import("meshoptimizer"), import("sharp")],
    );
    await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);
    return { core, EXTMeshoptCompression, MeshoptDecoder, MeshoptEncoder, sharp };
  } catch (cause) {
    const isMissing = (cause as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND";
    const problem = isMissing ? "are not installed" : `did not load (${messageOf(cause).split("\n")[0]})`;
    const advice = `Run "npm install --save-dev ${COMPRESSORS.join(" ")}".`;
    throw new GuffError("compressors-missing", `The tools that compress meshes and images ${problem}. ${advice}`, {
      cause,
    });
  }
}
