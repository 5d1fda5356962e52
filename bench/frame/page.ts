import { Scope } from "../../src/core/scope.js";
import { loadLevel } from "../../src/quake3/level/load-level.js";
import { LevelView } from "../../src/quake3/view/level-view.js";
import { openFiles } from "../../src/toolkit/files/open-files.js";
import type { Files } from "../../src/toolkit/files/types.js";
import { cameraPath, type Pose } from "./camera-path.js";
import { loadPlainLevel } from "./plain-level.js";
import { Stand } from "./stand.js";

/** LevelView with textures and lightmaps alone, LevelView with every effect, and plain three.js. */
export type Side = "guff" | "effects" | "plain";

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

export interface Costs {
  /** Milliseconds from the open archives to the first finished picture. */
  firstFrame: number;
  gpuBytes: number;
  /** Linked up to the first picture, and since. */
  programs: number;
  latePrograms: number;
}

class FrameBench {
  readonly #stands: Record<Side, Stand> = { guff: new Stand(), effects: new Stand(), plain: new Stand() };
  readonly #loads = new Map<Side, { firstFrame: number; linkedBefore: number; linkedAfter: number }>();
  #scope = new Scope();
  #path: Pose[] = [];

  gpu(): string {
    const gl = this.#stands.guff.renderer.getContext();
    return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  }

  async load(map: string): Promise<{ frames: number; clusterChanges: number }> {
    this.#scope.dispose();
    const scope = (this.#scope = new Scope());
    const session = (await (await fetch("/session.json")).json()) as { sources: string[] };
    const files = scope.own(await openFiles(session.sources));
    const path = `maps/${map}.bsp`;
    const surveyed = await loadLevel(files, path);
    this.#path = cameraPath(surveyed);
    const clusters = this.#path.map((pose) => surveyed.clusterAt(pose.position));

    // The sides share their readers, and the first would otherwise pay for warming them up.
    (await LevelView.load(surveyed, files, { effects: false })).dispose();
    for (const side of ["guff", "effects", "plain"] as const) {
      const { meter } = this.#stands[side];
      const linkedBefore = meter.programsLinked;
      const start = performance.now();
      await this.#loadSide(side, files, path);
      this.run({ side, width: 160, height: 90, stride: this.#path.length });
      this.#loads.set(side, { firstFrame: performance.now() - start, linkedBefore, linkedAfter: meter.programsLinked });
    }
    const clusterChanges = clusters.filter((cluster, index) => cluster !== clusters.at(index - 1)).length;
    return { frames: this.#path.length, clusterChanges };
  }

  /** Ask after the runs: the plain side uploads and compiles only what has come into sight. */
  costs(side: Side): Costs {
    const { meter } = this.#stands[side];
    const { firstFrame, linkedBefore, linkedAfter } = this.#loads.get(side)!;
    const programs = linkedAfter - linkedBefore;
    return { firstFrame, gpuBytes: meter.bytes, programs, latePrograms: meter.programsLinked - linkedAfter };
  }

  run({ side, width, height, stride }: RunOptions): FrameResult[] {
    const stand = this.#stands[side];
    stand.renderer.setSize(width, height, false);
    stand.finish();
    const results: FrameResult[] = [];
    for (let pose = 0; pose < this.#path.length; pose += stride) {
      stand.pose(this.#path[pose]);
      const start = performance.now();
      stand.draw();
      const mainThread = performance.now() - start;
      stand.finish();
      const { calls, triangles } = stand.renderer.info.render;
      results.push({ mainThread, frame: performance.now() - start, draws: calls, triangles });
    }
    return results;
  }

  /** The path with no clock, whose readings would count as allocations. */
  runUntimed(side: Side): void {
    const stand = this.#stands[side];
    for (let frame = 0; frame < this.#path.length; frame++) {
      stand.pose(this.#path[frame]);
      stand.draw();
    }
    stand.finish();
  }

  async #loadSide(side: Side, files: Files, path: string): Promise<void> {
    const { scene } = this.#stands[side];
    const level = await loadLevel(files, path);
    if (side === "plain") {
      const plain = await loadPlainLevel(level, files);
      this.#scope.own(plain.scope).defer(() => plain.object.removeFromParent());
      scene.add(plain.object);
    } else {
      const effects = side === "effects";
      scene.add(this.#scope.own(await LevelView.load(level, files, { effects, flares: effects })));
    }
  }
}

declare global {
  interface Window {
    frameBench: FrameBench;
  }
}

window.frameBench = new FrameBench();
