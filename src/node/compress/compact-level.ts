import { promisify } from "node:util";
import { constants, gzip } from "node:zlib";
import { splitLumps } from "../../quake3/formats/bsp-header.js";
import { reorderLumps } from "../../quake3/formats/compact-bsp.js";
import { readPackedFiles, writePackedFiles } from "../../quake3/formats/packed-files.js";
import { joinLumps } from "../../quake3/formats/write-bsp.js";

/** A BSP as `expandBsp` reads it. What other tools have left between and after its lumps is dropped. */
export function compactLevel(bytes: Uint8Array, path: string): Promise<Uint8Array> {
  const { lumps, end } = splitLumps(bytes, path);
  const joined = joinLumps(lumps);
  reorderLumps(splitLumps(joined, path).lumps);
  const packedFiles = readPackedFiles(bytes, end, path);
  const parts = packedFiles ? [joined, writePackedFiles(packedFiles, joined.length)] : [joined];
  return promisify(gzip)(Buffer.concat(parts), { level: constants.Z_BEST_COMPRESSION });
}
