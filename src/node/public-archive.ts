// A pk3 as a server may offer it. Mappers zip whole folders, with their sources and hidden files.

import { stat } from "node:fs/promises";
import { type ArchivedFile, readArchive } from "../toolkit/files/archive.js";
import type { ByteSource } from "../toolkit/files/layer.js";
import { openDiskFile } from "./disk-file.js";
import { isPrivate } from "./game-files.js";
import { type Content, DATA } from "./send-content.js";

// Places in a zip's records, as PKWARE's APPNOTE gives them.
const HEADER = { length: 30, nameLength: 26, extraLength: 28 };
const RECORD = { packedSize: 20, offset: 42 };
const END = { length: 22, signature: 0x06054b50, countHere: 8, count: 10, size: 12, offset: 16 };

/** Gives each archive without its private files. An archive is looked through again only when it has changed. */
export class PublicArchives {
  readonly #known = new Map<string, { stamp: string; content: Promise<Content> }>();

  async contentOf(file: string): Promise<Content | undefined> {
    const info = await stat(file).catch(() => undefined);
    if (!info) return undefined;
    const stamp = `${info.size} ${info.mtimeMs}`;
    if (this.#known.get(file)?.stamp !== stamp) this.#known.set(file, { stamp, content: withoutPrivateFiles(file) });
    return this.#known.get(file)!.content;
  }
}

async function withoutPrivateFiles(file: string): Promise<Content> {
  const source = await openDiskFile(file, file);
  // A source may be a level, or an archive so damaged that the page must report it.
  const entries = await readArchive(source, file).catch(() => []);
  const kept = entries.filter(({ path }) => !isPrivate(path.replaceAll("\\", "/").replace(/^(\.\/)+/, "")));
  return kept.length === entries.length ? { type: DATA, file } : { type: DATA, bytes: await repack(source, kept) };
}

/** A zip of some of another's files. They are copied as they are packed, which takes no time. */
async function repack(source: ByteSource, entries: readonly ArchivedFile[]): Promise<Uint8Array> {
  const whole = Buffer.from((await source.read(0, source.size)).buffer);
  const packed: Buffer[] = [];
  let length = 0;
  const records = entries.map((entry) => {
    const record = Buffer.from(entry.record);
    const start = record.readUInt32LE(RECORD.offset);
    const texts = whole.readUInt16LE(start + HEADER.nameLength) + whole.readUInt16LE(start + HEADER.extraLength);
    packed.push(whole.subarray(start, start + HEADER.length + texts + record.readUInt32LE(RECORD.packedSize)));
    record.writeUInt32LE(length, RECORD.offset);
    length += packed.at(-1)!.length;
    return record;
  });

  const directory = Buffer.concat(records);
  const end = Buffer.alloc(END.length);
  end.writeUInt32LE(END.signature);
  end.writeUInt16LE(entries.length, END.countHere);
  end.writeUInt16LE(entries.length, END.count);
  end.writeUInt32LE(directory.length, END.size);
  end.writeUInt32LE(length, END.offset);
  return Buffer.concat([...packed, directory, end]);
}
