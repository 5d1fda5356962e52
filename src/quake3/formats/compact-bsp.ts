// The copy of a level that a build ships for pages to download. It is about a quarter of the size, also from a host that
// compresses nothing, and it reads as the same level bit for bit.
//
// It is a gzipped BSP that holds only what Guff reads, and whose largest lumps have been reordered to pack better.
import { GuffError, messageOf } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { corrupt, splitLumps } from "./bsp-header.js";
import { type Lumps, RECORD_BYTES } from "./bsp-layout.js";

const WORD_BYTES = 4;
const TEXEL_BYTES = 3;

/** Gives back the BSP in a compact copy. */
export async function expandBsp(compact: Uint8Array<ArrayBuffer>, fileName: string): Promise<Uint8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > LIMITS.fileBytes) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([compact]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
  const buffer = await new Response(stream).arrayBuffer().catch((error: unknown) => {
    if (size <= LIMITS.fileBytes) throw corrupt(fileName, `it cannot be unpacked (${messageOf(error)})`);
    throw new GuffError("bsp-too-large", `${fileName} unpacks to more than ${LIMITS.fileBytes} bytes, the limit.`);
  });
  const bytes = new Uint8Array(buffer);
  restoreLumps(splitLumps(bytes, fileName).lumps);
  return bytes;
}

/** In place. Each field of the vertices and faces becomes one run, and each texel its difference from the last. */
export function reorderLumps({ vertices, faces, lightmaps }: Lumps): void {
  transpose(vertices, RECORD_BYTES.vertices / WORD_BYTES, WORD_BYTES);
  transpose(faces, RECORD_BYTES.faces, 1);
  for (let at = lightmaps.length - 1; at >= TEXEL_BYTES; at--) lightmaps[at] -= lightmaps[at - TEXEL_BYTES];
}

function restoreLumps({ vertices, faces, lightmaps }: Lumps): void {
  transpose(vertices, vertices.length / RECORD_BYTES.vertices, WORD_BYTES);
  transpose(faces, faces.length / RECORD_BYTES.faces, 1);
  for (let at = TEXEL_BYTES; at < lightmaps.length; at++) lightmaps[at] += lightmaps[at - TEXEL_BYTES];
}

/** Swaps the rows and the columns of a table. */
function transpose(bytes: Uint8Array, columns: number, cellBytes: number): void {
  const table = new Uint8Array(bytes);
  const rowBytes = columns * cellBytes;
  let to = 0;
  for (let column = 0; column < rowBytes; column += cellBytes) {
    for (let from = column; from < table.length; from += rowBytes) {
      for (let byte = 0; byte < cellBytes; byte++) bytes[to++] = table[from + byte];
    }
  }
}
