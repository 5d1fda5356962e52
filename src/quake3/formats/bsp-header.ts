import { GuffError } from "../../core/errors.js";
import { BSP_MAGIC, BSP_VERSION, HEADER_BYTES, LUMP_NAMES, type Lumps, RECORD_BYTES } from "./bsp-layout.js";

/** Quake Live and Wolfenstein: the same lumps, and in Quake Live one more after them, for advertisements. */
const LATER_VERSION = 47;

const OTHER_VERSIONS: Readonly<Record<number, string>> = {
  4: "a Call of Duty 2 map",
  22: "a Call of Duty 4 map",
  38: "a Quake 2 map",
  59: "a Call of Duty map",
};

const OTHER_FORMATS: readonly [opening: string, description: string][] = [
  ["\x1d\0\0\0", "a Quake 1 map"],
  ["BSP2", "a Quake 1 map"],
  ["2PSB", "a Quake 1 map"],
  ["\x1e\0\0\0", "a Half-Life map"],
  ["QBSP", "a Quake 2 map"],
  ["VBSP", "a Source engine map"],
  ["RBSP", "a Jedi Knight or Soldier of Fortune 2 map"],
  ["FBSP", "a Qfusion map"],
  ["PK\x03\x04", "a zip archive (give it the extension .pk3)"],
  ["PK\x05\x06", "an empty zip archive"],
  ["\x1f\x8b", "a gzip archive"],
  ["version https://git-lfs", "a Git LFS pointer"],
];

/** Checks that `bytes` is a whole IBSP 46 or 47 file, and cuts it into lumps without copying. The last ends at `end`. */
export function splitLumps(bytes: Uint8Array, fileName: string): { lumps: Lumps; end: number } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  checkFormat(bytes, view, fileName);
  const lumps: Partial<Lumps> = {};
  let end = HEADER_BYTES;
  for (const [index, name] of LUMP_NAMES.entries()) {
    const offset = view.getInt32(8 + index * 8, true);
    const length = view.getInt32(12 + index * 8, true);
    if (length < 0 || (length > 0 && offset < HEADER_BYTES)) {
      throw corrupt(fileName, `the ${name} lump has offset ${offset} and length ${length}`);
    }
    if (length > 0 && offset + length > bytes.length) {
      throw truncated(fileName, `the ${name} lump ends at byte ${offset + length}, but the file has ${bytes.length}`);
    }
    if (length % RECORD_BYTES[name] !== 0) {
      throw corrupt(fileName, `the ${name} lump has ${length} bytes, not a multiple of ${RECORD_BYTES[name]}`);
    }
    lumps[name] = bytes.subarray(offset, offset + length);
    if (length > 0) end = Math.max(end, offset + length);
  }
  return { lumps: lumps as Lumps, end };
}

/** The error for a map whose parts contradict each other. */
export function corrupt(fileName: string, cause: string): GuffError {
  return new GuffError("bsp-corrupt", `${fileName} is corrupt: ${cause}.`);
}

function truncated(fileName: string, cause: string): GuffError {
  return new GuffError("bsp-truncated", `${fileName} is truncated: ${cause}.`);
}

function checkFormat(bytes: Uint8Array, view: DataView, fileName: string): void {
  const foreign = (cause: string) => new GuffError("bsp-foreign", `${fileName} is not a Quake III map: ${cause}.`);
  const opening = String.fromCharCode(...bytes.subarray(0, 256));
  if (!BSP_MAGIC.startsWith(opening.slice(0, 4))) throw foreign(describeOpening(opening));
  const version = bytes.length >= 8 ? view.getInt32(4, true) : BSP_VERSION;
  if (version !== BSP_VERSION && version !== LATER_VERSION) {
    const game = version in OTHER_VERSIONS ? `${OTHER_VERSIONS[version]}, ` : "";
    throw foreign(`it is ${game}IBSP version ${version}, and Guff reads versions ${BSP_VERSION} and ${LATER_VERSION}`);
  }
  if (bytes.length === 0) throw truncated(fileName, "it is empty");
  if (bytes.length < HEADER_BYTES) {
    throw truncated(fileName, `it has ${bytes.length} bytes, and the header alone takes ${HEADER_BYTES}`);
  }
}

function describeOpening(opening: string): string {
  const known = OTHER_FORMATS.find(([start]) => opening.startsWith(start));
  if (known) return `it is ${known[1]}`;
  const text = opening.replace(/^\xef\xbb\xbf/, "").trimStart();
  if (text.startsWith("<")) return "it is an HTML or XML page, perhaps a server's error page";
  if (text.includes('"classname"')) return "it is a .map source file, which must be compiled first";
  return `it does not start with "${BSP_MAGIC}"`;
}
