import { type Reader, unzipRaw, type ZipEntry } from "unzipit";
import { GuffError, messageOf } from "../../core/errors.js";
import { BatchedSource } from "./batched-source.js";
import { crc32 } from "./crc32.js";
import { decodeEntryName } from "./entry-name.js";
import { type Bytes, type ByteSource, checkFileCount, checkFileSize, looksLikeHtml, looksLikeZip } from "./layer.js";

/** Deflate cannot shrink anything further than this, so an entry that claims more is lying. */
const BEST_DEFLATE_RATIO = 1032;
/** Room for an entry's own header beside its name, so that one read brings both header and data. */
const HEADER_ALLOWANCE = 256;
const DIRECTORY_RECORD_BYTES = 46;
const DIRECTORY_SIGNATURE = 0x02014b50;

export interface ArchivedFile {
  readonly path: string;
  readonly size: number;
  readonly read: () => Promise<Bytes>;
  /** Its entry in the archive's directory. */
  readonly record: Uint8Array;
}

interface DirectoryRecord {
  readonly crc: number;
  readonly offset: number;
  readonly bytes: Uint8Array;
}

/** Reads the directory of a zip archive. Each file is fetched, unpacked and checked only when it is read. */
export async function readArchive(source: ByteSource, name: string): Promise<ArchivedFile[]> {
  const reader = new ArchiveReader(source, name);
  const { entries } = await unzipRaw(reader).catch(async (error: unknown) => {
    throw error instanceof GuffError ? error : await explainFailure(source, name, error);
  });
  const directory = reader.finishOpening();
  // unzipit reads zeros past the directory's end.
  if (countRecords(directory) < entries.length) throw damaged(name, "its directory is cut short");
  const records = directoryRecords(directory, entries.length);

  const files = entries.map((entry, index) => {
    const path = decodeEntryName(entry.nameBytes);
    const read = () => unpack(reader, entry, records[index], `${path} in ${name}`);
    return { path, size: entry.size, read, record: records[index].bytes };
  });
  return files.filter((file) => !/[\\/]$/.test(file.path));
}

async function unpack(reader: ArchiveReader, entry: ZipEntry, record: DirectoryRecord, name: string): Promise<Bytes> {
  checkFileSize(Math.max(entry.size, entry.compressedSize), name);
  if (entry.encrypted) throw new GuffError("unsupported-archive", `${name} needs a password. Zip it without one.`);
  if (entry.compressionMethod !== 0 && entry.compressionMethod !== 8) {
    const method = entry.compressionMethod;
    throw new GuffError("unsupported-archive", `${name} uses compression method ${method}. Zip it with Deflate.`);
  }
  if (entry.size > entry.compressedSize * BEST_DEFLATE_RATIO) {
    throw damaged(name, `${entry.compressedSize} bytes cannot unpack to ${entry.size}`);
  }

  const span = HEADER_ALLOWANCE + entry.nameBytes.length + entry.compressedSize;
  const unpacked = await reader
    .withSpan(record.offset, span, () => entry.arrayBuffer())
    .catch((error: unknown) => {
      throw error instanceof GuffError ? error : damaged(name, messageOf(error) || "it does not unpack", error);
    });
  const bytes = new Uint8Array(unpacked);
  if (crc32(bytes) !== record.crc) throw damaged(name, "its checksum is wrong");
  return bytes;
}

/** unzipit keeps checksums and offsets private, so they are taken from the directory that it has just accepted. */
function directoryRecords(directory: Uint8Array, count: number): DirectoryRecord[] {
  const view = new DataView(directory.buffer, directory.byteOffset, directory.length);
  const records: DirectoryRecord[] = [];
  for (let at = 0; records.length < count;) {
    const bytes = directory.subarray(at, at + recordLength(view, at));
    records.push({ crc: view.getUint32(at + 16, true), offset: view.getUint32(at + 42, true), bytes });
    at += bytes.length;
  }
  return records;
}

/** How many whole directory records these bytes open with. */
function countRecords(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let count = 0;
  for (let at = 0; at + DIRECTORY_RECORD_BYTES <= bytes.length; at += recordLength(view, at)) {
    if (view.getUint32(at, true) !== DIRECTORY_SIGNATURE) break;
    if (at + recordLength(view, at) > bytes.length) break;
    count++;
  }
  return count;
}

function recordLength(view: DataView, at: number): number {
  const textBytes = view.getUint16(at + 28, true) + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
  return DIRECTORY_RECORD_BYTES + textBytes;
}

async function explainFailure(source: ByteSource, name: string, cause: unknown): Promise<GuffError> {
  if (source.size === 0) return new GuffError("bad-archive", `${name} is empty.`);
  const opening = await source.read(0, Math.min(source.size, 512));
  if (looksLikeHtml(opening)) return new GuffError("html-page", `${name} is an HTML page, not a pk3 archive.`);
  if (!looksLikeZip(opening)) return new GuffError("bad-archive", `${name} is not a pk3 (zip) archive.`, { cause });
  if (!messageOf(cause).includes("could not find end")) return damaged(name, messageOf(cause), cause);
  return new GuffError("bad-archive", `${name} is truncated: the directory at its end is missing.`, { cause });
}

function damaged(name: string, reason: string, cause?: unknown): GuffError {
  return new GuffError("bad-archive", `${name} is damaged: ${reason}.`, { cause });
}

/** Serves unzipit's many small reads from a few larger ones, since each may be a request to a server. */
class ArchiveReader implements Reader {
  readonly #source: ByteSource;
  readonly #name: string;
  readonly #gathered: BatchedSource;
  readonly #spans = new Set<{ offset: number; bytes: Bytes }>();
  #opening = true;
  #lastRead: Uint8Array = new Uint8Array();

  constructor(source: ByteSource, name: string) {
    this.#source = source;
    this.#name = name;
    this.#gathered = new BatchedSource(source);
  }

  async getLength(): Promise<number> {
    return this.#source.size;
  }

  async read(offset: number, length: number): Promise<Bytes> {
    if (offset < 0 || offset + length > this.#source.size) throw new Error("it points past its own end");
    const bytes = this.#fromSpans(offset, length) ?? (await this.#source.read(offset, length));
    if (this.#opening) {
      // Before unzipit makes several objects of each.
      checkFileCount(countRecords(bytes), this.#name);
      this.#spans.add({ offset, bytes });
      this.#lastRead = bytes;
    }
    return bytes;
  }

  /** Gives the archive's directory, which is the last thing that opening reads. */
  finishOpening(): Uint8Array {
    const directory = this.#lastRead;
    this.#opening = false;
    this.#lastRead = new Uint8Array();
    this.#spans.clear();
    return directory;
  }

  /** Keeps a stretch of the archive in memory while `work` runs. */
  async withSpan<T>(offset: number, length: number, work: () => Promise<T>): Promise<T> {
    const available = Math.min(length, this.#source.size - offset);
    if (available <= 0) return work();
    const span = { offset, bytes: await this.#gathered.read(offset, available) };
    this.#spans.add(span);
    try {
      return await work();
    } finally {
      this.#spans.delete(span);
    }
  }

  #fromSpans(offset: number, length: number): Bytes | undefined {
    for (const span of this.#spans) {
      const start = offset - span.offset;
      if (start >= 0 && start + length <= span.bytes.length) return span.bytes.subarray(start, start + length);
    }
    return undefined;
  }
}
