// One side of the frame benchmark. Each side has a page to itself, so that none shapes how another's code is optimised.
import type { Object3D } from "three";
import { Scope } from "../../src/core/scope.js";
import * as thisCheckout from "../../src/entry/quake3.js";
import type { LevelViewOptions } from "../../src/quake3/view/level-view.js";
import type { Files } from "../../src/toolkit/files/types.js";
import { cameraPath, type Pose } from "./camera-path.js";
import { loadPlainLevel } from "./plain-level.js";
import { Stand } from "./stand.js";

const FIRST_FRAME = { width: 160, height: 90 };

export interface SideOptions {
  /** LevelView with textures and lightmaps alone, LevelView with every effect, or plain three.js. */
  draws: "bare" | "effects" | "plain";
  /** The address of another checkout's `guff/quake3`. */
  library?: string;
}

export interface RunOptions {
  width: number;
  height: number;
  /** Draws every `stride`th pose of the path from `start` up to `end`. */
  start: number;
  end: number;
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
  gpuBytes: number;
  /** Linked up to the first picture, and since. */
  programs: number;
  latePrograms: number;
}

class FrameBench {
  #side!: SideOptions;
  #library = thisCheckout;
  #files!: Files;
  #map = "";
  #path: Pose[] = [];
  #scope = new Scope();
  #stand!: Stand;
  #programs = 0;
  #loadRest = async (): Promise<void> => {};

  async begin(side: SideOptions): Promise<void> {
    this.#side = side;
    if (side.library) this.#library = await import(/* @vite-ignore */ side.library);
    const session = (await (await fetch("/session.json")).json()) as { sources: string[] };
    this.#files = await this.#library.openFiles(session.sources);
  }

  /** Finds the path through a map, and makes a new WebGL context with nothing in it. */
  async reset(map: string): Promise<{ frames: number; clusterChanges: number; gpu: string }> {
    this.#scope.dispose();
    this.#scope = new Scope();
    this.#stand = this.#scope.own(new Stand());
    this.#map = `maps/${map}.bsp`;
    const level = await thisCheckout.loadLevel(this.#files, this.#map);
    this.#path = cameraPath(level);
    this.#stand.pose(this.#path[0]);
    this.#stand.resize(FIRST_FRAME.width, FIRST_FRAME.height);
    this.#stand.finish();
    const clusters = this.#path.map((pose) => level.clusterAt(pose.position));
    const clusterChanges = clusters.filter((cluster, index) => cluster !== clusters.at(index - 1)).length;
    return { frames: this.#path.length, clusterChanges, gpu: this.#stand.gpu };
  }

  /** Gives the milliseconds from the open archives to the first finished picture, and until every image is decoded too. */
  async load(): Promise<{ clock: number; whole: number }> {
    const start = performance.now();
    this.#stand.scene.add(await this.#loadLevel());
    this.run({ ...FIRST_FRAME, start: 0, end: 1, stride: 1 });
    this.#programs = this.#stand.meter.programsLinked;
    const clock = performance.now() - start;
    await this.#loadRest();
    return { clock, whole: performance.now() - start };
  }

  /** Ask after the runs: the plain side uploads and compiles only what has come into sight. */
  costs(): Costs {
    const { bytes, programsLinked } = this.#stand.meter;
    return { gpuBytes: bytes, programs: this.#programs, latePrograms: programsLinked - this.#programs };
  }

  run({ width, height, start, end, stride }: RunOptions): FrameResult[] {
    const stand = this.#stand;
    stand.resize(width, height);
    const results: FrameResult[] = [];
    for (let pose = start; pose < end; pose += stride) {
      stand.pose(this.#path[pose]);
      const began = performance.now();
      stand.draw();
      const mainThread = performance.now() - began;
      stand.finish();
      const { calls, triangles } = stand.renderer.info.render;
      results.push({ mainThread, frame: performance.now() - began, draws: calls, triangles });
    }
    return results;
  }

  /** The path with no clock, whose readings would count as allocations. */
  runUntimed(): void {
    const stand = this.#stand;
    for (let frame = 0; frame < this.#path.length; frame++) {
      stand.pose(this.#path[frame]);
      stand.draw();
    }
    stand.finish();
  }

  async #loadLevel(): Promise<Object3D> {
    const { loadLevel, LevelView } = this.#library;
    const level = await loadLevel(this.#files, this.#map);
    if (this.#side.draws === "plain") {
      const plain = await loadPlainLevel(level, this.#files);
      this.#scope.own(plain.scope);
      return plain.object;
    }
    const effects = this.#side.draws === "effects";
    const { renderer, camera, scene } = this.#stand;
    const onPrograms: LevelViewOptions["onPrograms"] = (object, finish) => {
      renderer.compile(object, camera, scene);
      void finish(renderer, camera, scene);
    };
    // As a game gives them. Another checkout may not know them.
    const forFirstFrame = this.#side.library ? {} : { onPrograms, firstCamera: camera };
    const view = await LevelView.load(level, this.#files, { effects, flares: effects, ...forFirstFrame });
    if (!this.#side.library) this.#loadRest = () => view.loadRest();
    return this.#scope.own(view);
  }
}

declare global {
  interface Window {
    frameBench: FrameBench;
  }
}

window.frameBench = new FrameBench();
