import type { State } from "guff";
import type { DataTexture } from "three";

/** Paints a map's level shot on a canvas, if it has one. */
export async function paintLevelShot(state: State, name: string, canvas: HTMLCanvasElement): Promise<void> {
  const stem = `levelshots/${name}`;
  const path = state.files.list("levelshots").find((file) => file.replace(/\.\w+$/, "") === stem);
  if (!path) return;

  using texture = await state.assets.texture(path, { mipmaps: false });
  const image = texture.image as ImageBitmap | DataTexture["image"];
  const source = image instanceof ImageBitmap ? image : toCanvas(image);

  // A texture's bottom row comes first.
  const context = canvas.getContext("2d")!;
  context.setTransform(1, 0, 0, -1, 0, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
}

function toCanvas({ data, width, height }: DataTexture["image"]): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")!.putImageData(new ImageData(new Uint8ClampedArray(data!), width, height), 0, 0);
  return canvas;
}
