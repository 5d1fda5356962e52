import { Scope } from "../../core/scope.js";
import { Downloader } from "../files/downloader.js";
import { type ByteSource, memorySource, readWhole } from "../files/layer.js";
import { openRemoteFile, RangeSource } from "../files/remote-file.js";
import type { Files } from "../files/types.js";
import { probeSound } from "./formats/probe.js";
import { plainWav } from "./formats/wav.js";

const MEDIA_TYPES = { wav: "audio/wav", ogg: "audio/ogg", mp3: "audio/mpeg" };

/** A sound that is decoded as it plays. */
export interface Track {
  readonly name: string;
  readonly duration: number;
  /** Empty without a screen. */
  readonly url: string;
  dispose(): void;
}

/** A file that a server sends by ranges stays there. Any other is held in memory, still compressed. */
export async function loadTrack(files: Files, name: string, headless: boolean, signal: AbortSignal): Promise<Track> {
  const remote = await files.url(name);
  const source: ByteSource = remote
    ? await openRemoteFile(remote, new Downloader(signal))
    : memorySource(await files.read(name));
  const { format, frames, sampleRate, wav } = await probeSound(source, name);
  const scope = new Scope();
  const track = { name, duration: frames / sampleRate, dispose: () => scope.dispose() };
  if (headless) return { ...track, url: "" };
  if (remote && source instanceof RangeSource && wav?.formatIsFirst !== false) return { ...track, url: remote.href };

  const bytes = await readWhole(source, name);
  const url = URL.createObjectURL(new Blob(wav ? plainWav(bytes, wav) : [bytes], { type: MEDIA_TYPES[format] }));
  scope.defer(() => URL.revokeObjectURL(url));
  return { ...track, url };
}
