import { writeWav } from "../../../examples/playlist/wav.js";

// The files in fixtures/audio hold what `tone(440, 0.25)` does, encoded by ffmpeg. bare.mp3 has no Xing header.

/** A cosine of amplitude 0.5. It starts at its peak, so that any gap in a loop shows. */
export function tone(hertz, seconds, rate = 44_100) {
  const length = Math.round(seconds * rate);
  const samples = Float32Array.from({ length }, (_, index) => 0.5 * Math.cos((2 * Math.PI * hertz * index) / rate));
  return writeWav(samples, rate);
}

/** The same file with a chunk of odd length before its format. */
export function withLeadingChunk(wav) {
  const chunk = [...new TextEncoder().encode("cue "), 3, 0, 0, 0, 1, 2, 3, 0];
  return Uint8Array.from([...wav.subarray(0, 12), ...chunk, ...wav.subarray(12)]);
}
