import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { build, type Rolldown } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { loadClip } from "../../src/toolkit/audio/clip.js";
import { quickChromium } from "../support/chromium.js";
import { openFiles } from "../../src/node/open-files.js";
import { openArenaFolder, referenceJson } from "../support/real-data.js";

declare const clips: { loadClip: typeof loadClip };

async function pageWithDecoder() {
  const entry = fileURLToPath(new URL("../../src/toolkit/audio/clip.ts", import.meta.url));
  const lib = { entry, name: "clips", formats: ["iife" as const] };
  const built = await build({ configFile: false, logLevel: "silent", build: { write: false, lib } });
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: (built as Rolldown.RolldownOutput[])[0].output[0].code });
  return page;
}

/** Runs in the page. Guff decodes WAV itself, so the browser's decoder is a second opinion. */
async function decode([path, base64]: string[]) {
  const bytes = Uint8Array.fromBase64(base64);
  const { buffer } = await clips.loadClip(bytes, path, false);
  const result = { seconds: buffer.duration, difference: 0 };
  if (!path.endsWith(".wav")) return result;
  // The two files under 8 kHz are stretched, so their samples do not line up.
  if (new DataView(bytes.buffer).getUint32(24, true) * 2 === buffer.sampleRate) return result;

  const theirs = await new OfflineAudioContext(1, 1, buffer.sampleRate).decodeAudioData(bytes.buffer);
  for (let channel = 0; channel < theirs.numberOfChannels; channel++) {
    const [ours, expected] = [buffer.getChannelData(channel), theirs.getChannelData(channel)];
    result.difference = expected.reduce((most, sample, at) => Math.max(most, Math.abs(sample - ours[at])), 0);
  }
  return result;
}

test("every WAV and Ogg in OpenArena decodes, to the length that it has without a screen", async () => {
  using files = await openFiles([openArenaFolder()]);
  const { media } = referenceJson<{ oddities: { media: Record<string, { files: number }> } }>("maps.json").oddities;
  const count = (start: string) =>
    Object.entries(media).reduce((sum, [kind, entry]) => sum + (kind.startsWith(start) ? entry.files : 0), 0);
  const [wavs, oggs] = [files.list("", ".wav"), files.list("", ".ogg")];
  expect.soft(wavs).toHaveLength(count("wav: format"));
  expect.soft(oggs).toHaveLength(count("ogg"));

  const page = await pageWithDecoder();
  for (const path of [...wavs, ...oggs]) {
    const bytes = await files.read(path);
    const { duration } = await loadClip(bytes, path, true);
    const result = await page.evaluate(decode, [path, Buffer.from(bytes).toString("base64")]);
    expect.soft(result.seconds, path).toBeCloseTo(duration, 4);
    // Chromium divides positive samples by one less than negative ones: one step of an 8-bit file.
    expect.soft(result.difference, path).toBeLessThanOrEqual(1 / 127);
  }
});
