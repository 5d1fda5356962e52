import { prepareCanvas } from "./bitmap.js";
import type { DecodeJob, DecodeReply } from "./image-workers.js";
import { decodeImage } from "./images.js";

async function decode({ id, bytes, name }: DecodeJob): Promise<void> {
  const image = await decodeImage(bytes, name).catch(() => undefined);
  postMessage({ id, image } satisfies DecodeReply, { transfer: image ? [image.pixels.buffer] : [] });
}

prepareCanvas();
addEventListener("message", ({ data }: MessageEvent<DecodeJob>) => void decode(data));
