import { GuffError, messageOf } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { type Bytes, memorySource } from "../files/layer.js";
import { damaged, type SoundInfo, type WavLayout } from "./formats/info.js";
import { withUncutEnd } from "./formats/ogg.js";
import { probeSound } from "./formats/probe.js";
import { readWavChannel } from "./formats/wav.js";

/** The lowest rate that every browser takes. OpenArena has sounds at 6 and 7 kHz. */
const LOWEST_BUFFER_RATE = 8000;
/** Every MP3 decoder lags by this many samples. */
const MP3_DECODER_DELAY = 529;
/** The most that an MP3's encoder and decoder add at either end: two frames. */
const MP3_MOST_PADDING = 2304;
/** Padding is not quite silent, since the sound beside it leaks in. A share of the peak. */
const MP3_PADDING_LEVEL = 0.05;

/** A sound that is decoded whole. */
export interface Clip {
  readonly duration: number;
  /** Undefined without a screen. */
  readonly buffer?: AudioBuffer;
  /** The seconds between which it loops, where that is not all of it. */
  readonly loop?: { readonly start: number; readonly end: number };
}

export async function loadClip(bytes: Bytes, name: string, headless: boolean): Promise<Clip> {
  const info = await probeSound(memorySource(bytes), name);
  const duration = info.frames / info.sampleRate;
  if (duration > LIMITS.soundSeconds) {
    const limit = `the limit for a sound is ${LIMITS.soundSeconds}. Load it as music`;
    throw new GuffError("sound-too-long", `"${name}" lasts ${Math.round(duration)} seconds; ${limit}.`);
  }
  if (headless) return { duration };
  if (info.wav) return { duration, buffer: decodeWav(bytes, info, info.wav) };
  if (info.format === "ogg") return { duration, buffer: await decodeOgg(bytes, info, name) };

  const buffer = await decodeInBrowser(bytes, info, name);
  if (info.delay === undefined) return { duration, buffer, loop: audiblePart(buffer) };
  // Some browsers remove the padding that the file records, and some leave it.
  const lead = info.delay + MP3_DECODER_DELAY;
  return { duration, buffer: slice(buffer, buffer.length >= info.frames + lead ? lead : 0, info.frames) };
}

function decodeWav(bytes: Bytes, info: SoundInfo, wav: WavLayout): AudioBuffer {
  const factor = Math.ceil(LOWEST_BUFFER_RATE / info.sampleRate);
  const length = Math.max(1, info.frames * factor);
  const buffer = new AudioBuffer({ length, numberOfChannels: info.channels, sampleRate: info.sampleRate * factor });
  for (let channel = 0; channel < info.channels; channel++) {
    buffer.copyToChannel(stretch(readWavChannel(bytes, info, wav, channel), factor), channel);
  }
  return buffer;
}

function stretch(samples: Float32Array<ArrayBuffer>, factor: number): Float32Array<ArrayBuffer> {
  if (factor === 1) return samples;
  return Float32Array.from({ length: samples.length * factor }, (_, index) => {
    const before = Math.floor(index / factor);
    const after = Math.min(before + 1, samples.length - 1);
    return samples[before] + (samples[after] - samples[before]) * (index / factor - before);
  });
}

async function decodeOgg(bytes: Bytes, info: SoundInfo, name: string): Promise<AudioBuffer> {
  const buffer = await decodeInBrowser(bytes, info, name);
  const length = Math.round((info.frames / info.sampleRate) * buffer.sampleRate);
  if (buffer.length >= length) return slice(buffer, 0, length);
  // Chromium cuts too much from the end of a Vorbis file whose sound fits one page, which breaks a short loop.
  const uncut = await decodeInBrowser(withUncutEnd(bytes), info, name).catch(() => buffer);
  return slice(uncut, 0, length);
}

/** Decodes at the file's own rate, since resampling rounds the length and rings at both ends: a click in a loop. */
async function decodeInBrowser(bytes: Bytes, info: SoundInfo, name: string): Promise<AudioBuffer> {
  const decoder = new OfflineAudioContext(1, 1, Math.max(info.sampleRate, LOWEST_BUFFER_RATE));
  try {
    return await decoder.decodeAudioData(bytes.slice().buffer);
  } catch (cause) {
    throw damaged(name, `this browser cannot decode it (${messageOf(cause)})`, cause);
  }
}

function slice(buffer: AudioBuffer, start: number, length: number): AudioBuffer {
  const { numberOfChannels, sampleRate } = buffer;
  if (length === 0 || buffer.length <= length) return buffer;
  const part = new AudioBuffer({ length, numberOfChannels, sampleRate });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    part.copyToChannel(buffer.getChannelData(channel).subarray(start, start + length), channel);
  }
  return part;
}

/** Finds the padding of an MP3 that does not record it. */
function audiblePart(buffer: AudioBuffer): Clip["loop"] {
  const { length, sampleRate } = buffer;
  if (length <= 2 * MP3_MOST_PADDING) return undefined;
  const channels = Array.from({ length: buffer.numberOfChannels }, (_, index) => buffer.getChannelData(index));
  const levelAt = (frame: number): number => Math.max(...channels.map((samples) => Math.abs(samples[frame])));
  const paddingFrom = (edge: number, direction: number): number => {
    const levels = Array.from({ length: 2 * MP3_MOST_PADDING }, (_, step) => levelAt(edge + step * direction));
    const threshold = Math.max(...levels) * MP3_PADDING_LEVEL;
    const firstAudible = levels.findIndex((level) => level >= threshold);
    return Math.min(firstAudible, MP3_MOST_PADDING);
  };
  return { start: paddingFrom(0, 1) / sampleRate, end: (length - paddingFrom(length - 1, -1)) / sampleRate };
}
