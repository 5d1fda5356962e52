import { hasTag, type SoundFile, type SoundInfo, viewOf } from "./info.js";

const MPEG1_KILOBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KILOBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG1_RATES = [44_100, 48_000, 32_000];
/** By the header's version bits: MPEG 2.5, reserved, MPEG 2, MPEG 1. */
const RATE_DIVISORS = [4, 0, 2, 1];
/** How much is read to find the first frame, and to judge the length of a file that does not state it. */
const SAMPLED_BYTES = 65_536;
/** Other data holds a frame's header by chance, but not three that lead to one another. */
const FRAMES_TO_TRUST = 3;
/** The flags of a Xing header's optional fields, and their sizes: frames, bytes, seek table, quality. */
const XING_FIELDS = [
  [1, 4],
  [2, 4],
  [4, 100],
  [8, 4],
];

interface Frame {
  readonly bytes: number;
  readonly samples: number;
  readonly sampleRate: number;
  readonly channels: number;
  /** Where a Xing header would be, from the frame's start. */
  readonly payload: number;
}

/** Gives undefined for a file that is no MP3. */
export async function probeMp3(file: SoundFile): Promise<SoundInfo | undefined> {
  const start = await skipId3(file);
  const bytes = await file.read(start, SAMPLED_BYTES);
  const offset = bytes.findIndex((byte, at) => byte === 0xff && beginsRun(bytes, at));
  const first = readFrame(bytes, offset);
  if (!first) return undefined;

  const { sampleRate, channels } = first;
  const stated = readXing(bytes.subarray(offset + first.payload, offset + first.bytes), first);
  if (stated) return { format: "mp3", sampleRate, channels, ...stated };

  let count = 0;
  let end = offset;
  for (let frame: Frame | undefined = first; frame; frame = readFrame(bytes, end)) {
    count++;
    end += frame.bytes;
  }
  const scale = bytes.length < SAMPLED_BYTES ? 1 : (file.size - start - offset) / (end - offset);
  return { format: "mp3", sampleRate, channels, frames: Math.round(count * scale) * first.samples };
}

async function skipId3({ read }: SoundFile): Promise<number> {
  const tag = await read(0, 10);
  if (tag.length < 10 || !hasTag(tag, 0, "ID3")) return 0;
  return 10 + tag.subarray(6).reduce((size, byte) => size * 128 + byte, 0);
}

function beginsRun(bytes: Uint8Array, start: number): boolean {
  for (let at = start, count = 0; count < FRAMES_TO_TRUST; count++) {
    const frame = readFrame(bytes, at);
    if (!frame) return start === 0 && at === bytes.length;
    at += frame.bytes;
  }
  return true;
}

function readFrame(bytes: Uint8Array, at: number): Frame | undefined {
  const isLayerThree = bytes[at] === 0xff && (bytes[at + 1] & 0xe6) === 0xe2;
  if (!isLayerThree || at + 4 > bytes.length) return undefined;
  const divisor = RATE_DIVISORS[(bytes[at + 1] >> 3) & 3];
  const isMpeg1 = divisor === 1;
  const kilobits = (isMpeg1 ? MPEG1_KILOBITS : MPEG2_KILOBITS)[bytes[at + 2] >> 4];
  const baseRate = MPEG1_RATES[(bytes[at + 2] >> 2) & 3];
  if (!divisor || !kilobits || !baseRate) return undefined;

  const sampleRate = baseRate / divisor;
  const samples = isMpeg1 ? 1152 : 576;
  const padding = (bytes[at + 2] >> 1) & 1;
  const channels = bytes[at + 3] >> 6 === 3 ? 1 : 2;
  const sideInfoBytes = (isMpeg1 ? [17, 32] : [9, 17])[channels - 1];
  const frameBytes = Math.floor((samples * kilobits * 125) / sampleRate) + padding;
  return { bytes: frameBytes, samples, sampleRate, channels, payload: 4 + sideInfoBytes };
}

/** Encoders put the frame count in a first, silent frame. Those that follow LAME add how much they padded. */
function readXing(header: Uint8Array, frame: Frame): Pick<SoundInfo, "frames" | "delay"> | undefined {
  if (header.length < 12 || !(hasTag(header, 0, "Xing") || hasTag(header, 0, "Info"))) return undefined;
  const view = viewOf(header);
  const flags = view.getUint32(4);
  if (!(flags & 1)) return undefined;
  const padded = view.getUint32(8) * frame.samples;

  const lame = XING_FIELDS.reduce((at, [flag, size]) => (flags & flag ? at + size : at), 8);
  if (lame + 24 > header.length || header[lame] === 0) return { frames: padded };
  const delay = view.getUint16(lame + 21) >> 4;
  const padding = view.getUint16(lame + 22) & 0xfff;
  return { frames: Math.max(0, padded - delay - padding), delay };
}
