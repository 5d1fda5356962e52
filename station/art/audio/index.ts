import { createOggEncoder } from "wasm-media-encoders";
import { writeAsset } from "../output.js";
import { station, type Stereo, theme } from "./music.js";
import { sounds } from "./sounds.js";
import { SAMPLE_RATE, type Track } from "./track.js";

export async function makeAudio(): Promise<void> {
  for (const [name, track] of Object.entries(sounds())) await writeAsset(`sounds/${name}.wav`, toWav(track));
  await writeAsset("music/menu.ogg", await toOgg(theme()));
  await writeAsset("music/station.ogg", await toOgg(station()));
}

export function toWav({ samples }: Track): Uint8Array {
  const file = Buffer.alloc(44 + 2 * samples.length);
  file.write("RIFF");
  file.writeUInt32LE(file.length - 8, 4);
  file.write("WAVEfmt ", 8);
  file.writeUInt32LE(16, 16);
  file.writeUInt16LE(1, 20); // Whole numbers
  file.writeUInt16LE(1, 22); // One channel
  file.writeUInt32LE(SAMPLE_RATE, 24);
  file.writeUInt32LE(2 * SAMPLE_RATE, 28);
  file.writeUInt16LE(2, 32); // Bytes in a sample
  file.writeUInt16LE(16, 34); // Bits in a sample
  file.write("data", 36);
  file.writeUInt32LE(2 * samples.length, 40);
  for (const [index, sample] of samples.entries()) file.writeInt16LE(Math.round(sample * 32767), 44 + 2 * index);
  return file;
}

export async function toOgg([left, right]: Stereo): Promise<Uint8Array> {
  const encoder = await createOggEncoder();
  // The serial number is random by default, which would change the file at every run.
  encoder.configure({ channels: 2, sampleRate: SAMPLE_RATE, vbrQuality: 3, oggSerialNo: 1 });
  // The encoder reuses its buffer, so each part is copied.
  const body = encoder.encode([left.samples, right.samples]).slice();
  return Buffer.concat([body, encoder.finalize()]);
}
