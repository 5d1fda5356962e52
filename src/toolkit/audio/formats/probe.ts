import type { ByteSource } from "../../files/layer.js";
import { damaged, hasTag, type ReadAt, type SoundFile, type SoundInfo, unsupported } from "./info.js";
import { probeMp3 } from "./mp3.js";
import { probeOgg } from "./ogg.js";
import { probeWav } from "./wav.js";

/** What Web Audio takes. */
const MOST_CHANNELS = 32;
const HIGHEST_RATE = 384_000;
const LOWEST_RATE = 1000;

/** Tells a file's format by its content and measures it, reading only its headers. */
export async function probeSound(source: ByteSource, name: string): Promise<SoundInfo> {
  const { size } = source;
  const read: ReadAt = (offset, length) => source.read(offset, Math.max(0, Math.min(length, size - offset)));
  const info = await probeFormat({ name, size, read });
  if (info.channels < 1 || info.channels > MOST_CHANNELS) throw damaged(name, `it claims ${info.channels} channels`);
  if (info.sampleRate < LOWEST_RATE || info.sampleRate > HIGHEST_RATE) {
    throw damaged(name, `it claims ${info.sampleRate} samples a second`);
  }
  return info;
}

async function probeFormat(file: SoundFile): Promise<SoundInfo> {
  if (file.size === 0) throw damaged(file.name, "it is empty");
  const opening = await file.read(0, 12);
  if (hasTag(opening, 0, "RIFF") && hasTag(opening, 8, "WAVE")) return probeWav(file);
  if (hasTag(opening, 0, "OggS")) return probeOgg(file);
  const mp3 = await probeMp3(file);
  if (mp3) return mp3;
  throw unsupported(file.name, "is not a WAV, Ogg or MP3 file");
}
