import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { Scope } from "../../src/core/scope.js";
import { loadLevel } from "../../src/quake3/level/load-level.js";
import { LevelView } from "../../src/quake3/view/level-view.js";
import { openFiles } from "../../src/toolkit/files/open-files.js";
import { cameraPath, type Pose } from "./camera-path.js";
import { loadPlainLevel } from "./plain-level.js";

export type Side = "guff" | "plain";

export interface RunOptions {
  side: Side;
  width: number;
  height: number;
  /** Draws every nth pose of the path. */
  stride: number;
}

export interface FrameResult {
  /** Milliseconds inside `renderer.render`, changes of cluster included. */
  mainThread: number;
  /** Milliseconds until the picture is finished. */
  frame: number;
  draws: number;
  triangles: number;
}

/** 90 degrees across, at 16 to 9. */
const VERTICAL_FOV = 58.7;

class FrameBench {
  readonly #renderer = new WebGLRenderer();
  readonly #camera = new PerspectiveCamera(VERTICAL_FOV, 16 / 9, 0.1, 1000);
  readonly #scenes = { guff: new Scene(), plain: new Scene() };
  readonly #pixel = new Uint8Array(4);
  #scope = new Scope();
  #path: Pose[] = [];

  gpu(): string {
    const gl = this.#renderer.getContext();
    return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  }

  /** Load times are in milliseconds, from the open archives to the first finished picture. */
  async load(map: string): Promise<{ loadTime: Record<Side, number>; frames: number; clusterChanges: number }> {
    this.#scope.dispose();
    const scope = (this.#scope = new Scope());
    const session = (await (await fetch("/session.json")).json()) as { sources: string[] };
    const files = scope.own(await openFiles(session.sources));
    const path = `maps/${map}.bsp`;
    const surveyed = await loadLevel(files, path);
    this.#path = cameraPath(surveyed);
    const clusters = this.#path.map((pose) => surveyed.clusterAt(pose.position));

    const loadTime = { guff: 0, plain: 0 };
    for (const side of ["guff", "plain"] as const) {
      const start = performance.now();
      const level = await loadLevel(files, path);
      if (side === "guff") this.#scenes.guff.add(scope.own(await LevelView.load(level, files)));
      else {
        const plain = await loadPlainLevel(level, files);
        scope.own(plain.scope).defer(() => plain.object.removeFromParent());
        this.#scenes.plain.add(plain.object);
      }
      this.run({ side, width: 160, height: 90, stride: this.#path.length });
      loadTime[side] = performance.now() - start;
    }
    const clusterChanges = clusters.filter((cluster, index) => cluster !== clusters.at(index - 1)).length;
    return { loadTime, frames: this.#path.length, clusterChanges };
  }

  run({ side, width, height, stride }: RunOptions): FrameResult[] {
    const renderer = this.#renderer;
    renderer.setSize(width, height, false);
    this.#finish();
    const results: FrameResult[] = [];
    for (let pose = 0; pose < this.#path.length; pose += stride) {
      this.#pose(pose);
      const start = performance.now();
      renderer.render(this.#scenes[side], this.#camera);
      const mainThread = performance.now() - start;
      this.#finish();
      const { calls, triangles } = renderer.info.render;
      results.push({ mainThread, frame: performance.now() - start, draws: calls, triangles });
    }
    return results;
  }

  /** The path with no clock, whose readings would count as allocations. */
  runUntimed(side: Side): void {
    for (let frame = 0; frame < this.#path.length; frame++) {
      this.#pose(frame);
      this.#renderer.render(this.#scenes[side], this.#camera);
    }
    this.#finish();
  }

  #pose(index: number): void {
    this.#camera.position.copy(this.#path[index].position);
    this.#camera.rotation.y = this.#path[index].yaw;
  }

  /** Reading a pixel waits for the GPU, which `finish` does not in Chromium. */
  #finish(): void {
    const gl = this.#renderer.getContext();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, this.#pixel);
  }
}

declare global {
  interface Window {
    frameBench: FrameBench;
  }
}

window.frameBench = new FrameBench();
