import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";

/** Where a format keeps its count of tables and their records, and a record its table's place and sizes. */
const SFNT = { countAt: 4, recordsAt: 12, recordSize: 16, offsetAt: 8, lengthAt: 12, unpackedAt: 12 };
const WOFF = { countAt: 12, recordsAt: 44, recordSize: 20, offsetAt: 4, lengthAt: 8, unpackedAt: 12 };

const DIRECTORIES = new Map([
  ["\0\u0001\0\0", SFNT],
  ["true", SFNT],
  ["OTTO", SFNT],
  ["wOFF", WOFF],
]);
/** WOFF2 and collections, which fontkit checks by itself. */
const OTHER_SIGNATURES = ["wOF2", "ttcf"];
const OUTLINE_TABLES = ["glyf", "CFF ", "CFF2"];

/** Refuses what is no font, or is cut short. fontkit reads lazily, and would only fail in the middle of a game. */
export function checkFontFile(bytes: Uint8Array, path: string): void {
  const tagAt = (offset: number): string => String.fromCharCode(...bytes.subarray(offset, offset + 4));
  const damaged = (why: string): GuffError => new GuffError("bad-font", `The font "${path}" is damaged: ${why}.`);

  if (OTHER_SIGNATURES.includes(tagAt(0))) return;
  const directory = DIRECTORIES.get(tagAt(0));
  if (!directory) throw new GuffError("not-a-font", `"${path}" is not a TrueType, OpenType or WOFF font.`);

  const { countAt, recordsAt, recordSize, offsetAt, lengthAt, unpackedAt } = directory;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = recordsAt + (bytes.length < recordsAt ? 0 : view.getUint16(countAt) * recordSize);
  if (end > bytes.length) throw damaged("it ends inside its list of tables");

  let hasOutlines = false;
  for (let record = recordsAt; record < end; record += recordSize) {
    const table = `its table ${JSON.stringify(tagAt(record))}`;
    const tableEnd = view.getUint32(record + offsetAt) + view.getUint32(record + lengthAt);
    if (tableEnd > bytes.length) throw damaged(`it ends before ${table} does`);
    if (view.getUint32(record + unpackedAt) > LIMITS.fileBytes) throw damaged(`${table} is too large to unpack`);
    hasOutlines ||= OUTLINE_TABLES.includes(tagAt(record));
  }
  if (!hasOutlines) throw new GuffError("bad-font", `The font "${path}" has no outlines to draw.`);
}
