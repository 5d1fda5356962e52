import { LIMITS } from "../../../core/limits.js";
import { damaged, hasTag, type SoundFile, type SoundInfo, unsupported, viewOf, type WavLayout } from "./info.js";

const INTEGER = 1;
const FLOAT = 3;
const EXTENSIBLE = 0xfffe;
const LONGEST_FORMAT = 40;

/** Takes chunks in any order: OpenArena's rockfly.wav has its cue points before its format. */
export async function probeWav({ name, size, read }: SoundFile): Promise<SoundInfo> {
  let format: Uint8Array<ArrayBuffer> | undefined;
  let formatIsFirst = false;
  let data: { offset: number; bytes: number } | undefined;

  for (let at = 12, count = 0; at + 8 <= size && count < LIMITS.wavChunks && !(format && data); count++) {
    const chunk = await read(at, 8 + LONGEST_FORMAT);
    // A recorder that streams cannot know the length, and writes the largest one.
    const bytes = Math.min(viewOf(chunk).getUint32(4, true), size - at - 8);
    if (hasTag(chunk, 0, "fmt ")) {
      format = chunk.slice(8, 8 + bytes);
      formatIsFirst = count === 0;
    }
    if (hasTag(chunk, 0, "data")) data = { offset: at + 8, bytes };
    at += 8 + bytes + (bytes % 2);
  }
  if (!format || format.length < 16) throw damaged(name, "it has no format chunk");
  if (!data) throw damaged(name, "it has no data chunk");

  const view = viewOf(format);
  const channels = view.getUint16(2, true);
  const { encoding, sampleBytes } = readEncoding(view, name);
  const wav = { format, formatIsFirst, encoding, sampleBytes, dataOffset: data.offset, dataBytes: data.bytes };
  const frames = Math.floor(data.bytes / (channels * sampleBytes));
  return { format: "wav", sampleRate: view.getUint32(4, true), channels, frames, wav };
}

function readEncoding(format: DataView, name: string): Pick<WavLayout, "encoding" | "sampleBytes"> {
  const declared = format.getUint16(0, true);
  const code = declared === EXTENSIBLE && format.byteLength >= 26 ? format.getUint16(24, true) : declared;
  const bits = format.getUint16(14, true);
  const sampleBytes = Math.ceil(bits / 8);
  if (code === INTEGER && bits >= 8 && bits <= 32) return { encoding: "integer", sampleBytes };
  if (code === FLOAT && (bits === 32 || bits === 64)) return { encoding: "float", sampleBytes };
  throw unsupported(name, `is a WAV of encoding ${code} with ${bits} bits a sample`);
}

/** One channel's samples, from -1 to 1. */
export function readWavChannel(bytes: Uint8Array, info: SoundInfo, wav: WavLayout, channel: number) {
  const readSample = sampleReader(viewOf(bytes), wav);
  const stride = wav.sampleBytes * info.channels;
  const first = wav.dataOffset + channel * wav.sampleBytes;
  const samples = new Float32Array(info.frames);
  for (let frame = 0; frame < samples.length; frame++) samples[frame] = readSample(first + frame * stride);
  return samples;
}

function sampleReader(view: DataView, { encoding, sampleBytes }: WavLayout): (offset: number) => number {
  if (encoding === "float") {
    return (at) => {
      const sample = sampleBytes === 4 ? view.getFloat32(at, true) : view.getFloat64(at, true);
      // One NaN would silence everything that it is mixed with.
      return Number.isFinite(sample) ? sample : 0;
    };
  }
  if (sampleBytes === 1) return (at) => (view.getUint8(at) - 128) / 128;
  if (sampleBytes === 2) return (at) => view.getInt16(at, true) / 2 ** 15;
  if (sampleBytes === 3) return (at) => (view.getInt16(at + 1, true) * 256 + view.getUint8(at)) / 2 ** 23;
  return (at) => view.getInt32(at, true) / 2 ** 31;
}

/** The same samples with only the two chunks that every browser expects. */
export function plainWav(bytes: Uint8Array<ArrayBuffer>, { format, dataOffset, dataBytes }: WavLayout): BlobPart[] {
  const samples = bytes.subarray(dataOffset, dataOffset + dataBytes);
  const riffBytes = 20 + format.length + dataBytes;
  return ["RIFF", uint32(riffBytes), "WAVEfmt ", uint32(format.length), format, "data", uint32(dataBytes), samples];
}

function uint32(value: number): ArrayBuffer {
  const view = new DataView(new ArrayBuffer(4));
  view.setUint32(0, value, true);
  return view.buffer;
}
