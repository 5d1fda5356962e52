import { GuffError } from "../../../core/errors.js";

/** What a file's headers say about its sound. */
export interface SoundInfo {
  readonly format: "wav" | "ogg" | "mp3";
  readonly sampleRate: number;
  readonly channels: number;
  /** Samples in each channel, without an encoder's padding where the file records it. */
  readonly frames: number;
  readonly wav?: WavLayout;
  /** The silent frames that an MP3's encoder put first, if it says. */
  readonly delay?: number;
}

export interface WavLayout {
  /** The body of the "fmt " chunk. */
  readonly format: Uint8Array<ArrayBuffer>;
  readonly formatIsFirst: boolean;
  readonly encoding: "integer" | "float";
  readonly sampleBytes: number;
  readonly dataOffset: number;
  readonly dataBytes: number;
}

export function hasTag(bytes: Uint8Array, offset: number, tag: string): boolean {
  return String.fromCharCode(...bytes.subarray(offset, offset + tag.length)) === tag;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Reads a stretch of a file, or as much of it as there is. */
export type ReadAt = (offset: number, length: number) => Promise<Uint8Array<ArrayBuffer>>;

export interface SoundFile {
  readonly name: string;
  readonly size: number;
  readonly read: ReadAt;
}

export function damaged(name: string, reason: string, cause?: unknown): GuffError {
  return new GuffError("bad-sound", `"${name}" is damaged: ${reason}.`, { cause });
}

export function unsupported(name: string, reason: string): GuffError {
  return new GuffError("unsupported-sound", `"${name}" ${reason}. Guff plays PCM WAV, Ogg Vorbis, Ogg Opus and MP3.`);
}
