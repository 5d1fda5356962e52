import { GuffError, messageOf } from "../../core/errors.js";
import { readVendorFile } from "../files/vendor-file.js";

/** Reads the font that ships with Guff. */
export async function readDefaultFont(): Promise<Uint8Array> {
  const url = new URL("../../../vendor/default-font.woff", import.meta.url);
  try {
    return await readVendorFile(url);
  } catch (cause) {
    throw new GuffError("font-unavailable", `Cannot load the default font: ${messageOf(cause)}`, { cause });
  }
}
