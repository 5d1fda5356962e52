import { PerspectiveCamera, Scene, WebGLRenderer, type Camera } from "three";
import { onTestFinished } from "vitest";
import type { Bsp, Triple } from "../../../src/quake3/formats/bsp.js";
import { writeBsp } from "../../../src/quake3/formats/write-bsp.js";
import { loadLevel } from "../../../src/quake3/level/load-level.js";
import { LevelView, type LevelViewOptions } from "../../../src/quake3/view/level-view.js";
import { openFiles } from "../../../src/toolkit/files/open-files.js";
import type { BrushPlan } from "../../support/levels.js";

export const SIZE = 64;

export type Assets = Record<string, Uint8Array | string>;

/** A TGA whose pixels come from a function. The top row is 0. */
export function tga(width: number, height: number, colorAt: (x: number, y: number) => number[]): Uint8Array {
  const bytes = new Uint8Array(18 + width * height * 4);
  bytes.set([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width & 255, width >> 8, height & 255, height >> 8, 32, 0x28]);
  for (let index = 0; index < width * height; index++) {
    const [red, green, blue, alpha = 255] = colorAt(index % width, Math.floor(index / width));
    bytes.set([blue, green, red, alpha], 18 + index * 4);
  }
  return bytes;
}

export function flat(...color: number[]): Uint8Array {
  return tga(4, 4, () => color);
}

/** One face, `distance` map units ahead of the stage's camera and facing it. */
export function wall(texture: string, distance = 64, halfSide = 256): BrushPlan {
  return {
    min: [-halfSide, distance, -halfSide],
    max: [halfSide, distance + 4, halfSide],
    texture: (normal: Triple) => (normal[1] < -0.5 ? texture : undefined),
  };
}

export async function openLevel(bsp: Bsp, assets: Assets) {
  const files = await openFiles([{ "maps/test.bsp": writeBsp(bsp), ...assets }]);
  return { files, level: await loadLevel(files, "maps/test.bsp") };
}

/** A plain three.js app whose camera stands at the origin and looks along the map's +Y. It lasts one test. */
export class Stage {
  readonly renderer = new WebGLRenderer();
  readonly gl = this.renderer.getContext();
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(90, 1, 0.05, 1000);

  constructor() {
    this.renderer.setSize(SIZE, SIZE, false);
    onTestFinished(() => {
      this.renderer.dispose();
      this.renderer.forceContextLoss();
    });
  }

  async show(bsp: Bsp, assets: Assets, options?: LevelViewOptions): Promise<LevelView> {
    const { level, files } = await openLevel(bsp, assets);
    const view = await LevelView.load(level, files, options);
    this.scene.add(view);
    return view;
  }

  /** Loses the WebGL context, and gets a new one. */
  async loseContext(): Promise<void> {
    const next = (name: string) =>
      new Promise((resolve) =>
        this.renderer.domElement.addEventListener(name, () => setTimeout(resolve), { once: true }),
      );
    const extension = this.gl.getExtension("WEBGL_lose_context")!;
    extension.loseContext();
    await next("webglcontextlost");
    extension.restoreContext();
    await next("webglcontextrestored");
  }

  /** Draws a frame, and returns the colour of a pixel counted from the top left. */
  pixel(x = SIZE / 2, y = SIZE / 2, camera: Camera = this.camera): number[] {
    const { gl } = this;
    const color = new Uint8Array(4);
    this.renderer.render(this.scene, camera);
    gl.readPixels(x, SIZE - 1 - y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, color);
    const error = gl.getError();
    if (error !== gl.NO_ERROR) throw new Error(`GL error ${error}`);
    return [...color.subarray(0, 3)];
  }
}
