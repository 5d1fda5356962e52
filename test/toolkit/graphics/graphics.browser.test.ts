import * as THREE from "three";
import { expect, onTestFinished, test } from "vitest";
import { openFiles } from "../../../src/toolkit/files/open-files.js";
import { decodeImage, type DecodedImage } from "../../../src/toolkit/graphics/images.js";
import { Textures } from "../../../src/toolkit/graphics/textures.js";
import { failure, zip } from "../files/archives.js";
import { encodedQuarters, png, QUARTERS, quartersBmp, quartersTga } from "./samples.js";

const SAMPLES = {
  tga: quartersTga(),
  png: png(2, 2, QUARTERS),
  bmp: quartersBmp(),
  topFirstBmp: quartersBmp(true),
  jpeg: await encodedQuarters("image/jpeg"),
  webp: await encodedQuarters("image/webp"),
  lossyWebp: await encodedQuarters("image/webp", 0.99),
};
/** What lossy formats may lose in the middle of a flat area. */
const TOLERANCE = 3;

function distanceFromQuarters({ width, height, pixels }: DecodedImage): number {
  const misses = QUARTERS.flatMap((colour, index) => {
    const x = Math.floor(width * (0.25 + (index % 2) / 2));
    const y = Math.floor(height * (0.25 + (index >> 1) / 2));
    return colour.map((value, channel) => Math.abs(pixels[(y * width + x) * 4 + channel] - value));
  });
  return Math.max(...misses);
}

function createScreen() {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(2, 2);
  const material = new THREE.MeshBasicMaterial();
  const plane = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
  onTestFinished(() => renderer.dispose());

  function draw(texture: THREE.Texture): DecodedImage {
    material.map = texture;
    renderer.render(plane, camera);
    const context = new OffscreenCanvas(2, 2).getContext("2d")!;
    context.drawImage(renderer.domElement, 0, 0);
    return { width: 2, height: 2, pixels: new Uint8Array(context.getImageData(0, 0, 2, 2).data) };
  }
  const next = (type: string) => new Promise((resolve) => renderer.domElement.addEventListener(type, resolve));
  return { renderer, draw, next };
}

test.each(Object.entries(SAMPLES))("%s decodes top row first, whatever its name", async (_name, bytes) => {
  expect(distanceFromQuarters(await decodeImage(bytes, "wrong.tga"))).toBeLessThanOrEqual(TOLERANCE);
});

test("colour is exact under every alpha, and no other context is lost for it", async () => {
  const gl = document.createElement("canvas").getContext("webgl2")!;
  const pixels = Array.from({ length: 256 }, (_, alpha) => [201, (alpha * 7) % 256, 33, alpha]);
  const images = await Promise.all(Array.from({ length: 20 }, () => decodeImage(png(16, 16, pixels), "a.png")));
  for (const image of images) expect([...image.pixels]).toEqual(pixels.flat());
  expect(gl.isContextLost()).toBe(false);
});

test.each(Object.entries(SAMPLES))("a truncated %s is refused", async (_name, bytes) => {
  const cut = bytes.slice(0, Math.floor(bytes.length * 0.75));
  await expect(decodeImage(cut, "cut")).rejects.toSatisfy(failure("bad-image", "cut"));
});

test("textures from a dropped pk3 draw upright in their own colours, also after a lost context", async () => {
  using files = await openFiles([new File([zip(SAMPLES)], "art.pk3")]);
  using textures = new Textures({ files });
  const { renderer, draw, next } = createScreen();
  const handles = await Promise.all(Object.keys(SAMPLES).map((name) => textures.load(name, { mipmaps: false })));
  const checkAll = () => {
    for (const { value } of handles) expect(distanceFromQuarters(draw(value)), value.name).toBeLessThan(TOLERANCE + 1);
  };
  checkAll();

  renderer.forceContextLoss();
  await next("webglcontextlost");
  setTimeout(() => renderer.forceContextRestore());
  await next("webglcontextrestored");
  checkAll();
});

test("the last handle frees the GPU's copy", async () => {
  using textures = new Textures({ files: await openFiles([SAMPLES]) });
  const { renderer, draw } = createScreen();
  const handle = await textures.load("png");
  draw(handle.value);
  const held = renderer.info.memory.textures;
  handle.dispose();
  expect(renderer.info.memory.textures).toBe(held - 1);
});

test("a page opens relative folders and object URLs", async () => {
  const url = URL.createObjectURL(new Blob([zip({ "a.txt": "from a blob" })]));
  using files = await openFiles(["/", url]);
  expect(await files.text("A.txt")).toBe("from a blob");
  expect(await files.text("LICENSE")).toContain("MIT");
  expect(await files.exists("nope.tga")).toBe(false);
  URL.revokeObjectURL(url);
});
