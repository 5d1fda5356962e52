import { damaged, hasTag, type SoundFile, type SoundInfo, unsupported, viewOf } from "./info.js";

const PAGE_HEADER = 27;
const LARGEST_PAGE = PAGE_HEADER + 255 + 255 * 255;
const OPUS_RATE = 48_000;
const LARGEST_VORBIS_BLOCK = 8192n;
const CHECKSUM_POLYNOMIAL = 0x04c11db7;

/** The first page names the codec, and the last one counts the samples. */
export async function probeOgg(file: SoundFile): Promise<SoundInfo> {
  const page = await file.read(0, 512);
  const packet = page.subarray(PAGE_HEADER + (page[PAGE_HEADER - 1] ?? 0));
  if (packet.length < 16) throw damaged(file.name, "it ends within its first page");
  const view = viewOf(packet);
  const serial = viewOf(page).getUint32(14, true);

  if (hasTag(packet, 0, "\u0001vorbis")) {
    const frames = await lastPosition(file, serial);
    return { format: "ogg", channels: packet[11], sampleRate: view.getUint32(12, true), frames };
  }
  if (hasTag(packet, 0, "OpusHead")) {
    const frames = Math.max(0, (await lastPosition(file, serial)) - view.getUint16(10, true));
    return { format: "ogg", channels: packet[9], sampleRate: OPUS_RATE, frames };
  }
  throw unsupported(file.name, "is an Ogg file that holds neither Vorbis nor Opus");
}

async function lastPosition({ name, size, read }: SoundFile, serial: number): Promise<number> {
  const tail = await read(Math.max(0, size - LARGEST_PAGE), LARGEST_PAGE);
  const view = viewOf(tail);
  for (let at = tail.length - PAGE_HEADER; at >= 0; at--) {
    if (tail[at] !== 0x4f || !hasTag(tail, at, "OggS") || view.getUint32(at + 14, true) !== serial) continue;
    // Headers are at 0, and a page that finishes no packet is at -1.
    const position = Number(view.getBigInt64(at + 6, true));
    if (position > 0) return position;
  }
  throw damaged(name, "its first stream has no page of sound at the file's end");
}

/** A copy whose last page claims more samples than it has, so that a decoder cuts none from the end. */
export function withUncutEnd(file: Uint8Array): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(file);
  let page = bytes.subarray(0, 0);
  for (let at = 0; at + PAGE_HEADER <= bytes.length && hasTag(bytes, at, "OggS"); at += page.length) {
    const segments = bytes.subarray(at + PAGE_HEADER, at + PAGE_HEADER + bytes[at + PAGE_HEADER - 1]);
    const bodyBytes = segments.reduce((sum, size) => sum + size, 0);
    page = bytes.subarray(at, at + PAGE_HEADER + segments.length + bodyBytes);
  }
  const view = viewOf(page);
  view.setBigInt64(6, view.getBigInt64(6, true) + LARGEST_VORBIS_BLOCK, true);
  view.setUint32(22, 0);
  view.setUint32(22, checksum(page), true);
  return bytes;
}

function checksum(page: Uint8Array): number {
  let sum = 0;
  for (const byte of page) {
    sum ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) sum = sum < 0 ? (sum << 1) ^ CHECKSUM_POLYNOMIAL : sum << 1;
  }
  return sum >>> 0;
}
