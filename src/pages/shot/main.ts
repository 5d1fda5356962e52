import { Scene, WebGLRenderer } from "three";
import { GuffError } from "../../core/errors.js";
import { LEVEL_KINDS } from "../../game/level-kinds.js";
import type { Level, LevelRenderer } from "../../level/level.js";
import { openLevel } from "../../level/open-level.js";
import type { LevelViewOptions } from "../../quake3/view/level-view.js";
import { openFiles } from "../../toolkit/files/open-files.js";
import type { Files } from "../../toolkit/files/types.js";
import type { ShotRequest, ShotResult } from "../../node/shot-request.js";
import { DebugView } from "../../world/view/debug-view.js";
import { shotCamera } from "./shot-camera.js";

/** Takes pictures one after another, and keeps the last map loaded for the next. */
class Studio {
  readonly #drawing = new DebugView();
  readonly #scene = new Scene().add(this.#drawing);
  #renderer: WebGLRenderer | undefined;
  #files: Files | undefined;
  #loaded: { key: string; level: Level; view: LevelRenderer } | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  take(request: ShotRequest): Promise<ShotResult> {
    const shot = this.#queue.then(() => this.#draw(request));
    this.#queue = shot.catch(() => undefined);
    return shot;
  }

  async #draw(request: ShotRequest): Promise<ShotResult> {
    const { width, height } = request;
    const { level, view } = await this.#load(request);
    const renderer = (this.#renderer ??= new WebGLRenderer());
    renderer.setSize(width, height, false);
    const gl = renderer.getContext();
    if (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
      throw new GuffError("shot-too-large", `This browser cannot draw a picture of ${width}x${height}.`);
    }

    this.#drawing.show(request.drawing ?? { lines: [], triangles: [] });
    view.time = request.time ?? 0;
    const camera = shotCamera(level, request);
    // A sun's shadows are set up there. Any other level is quicker drawn at once.
    if ("lighting" in level) await view.prepare(renderer, camera, this.#scene);
    renderer.render(this.#scene, camera);
    const error = gl.getError();
    if (error !== gl.NO_ERROR) {
      throw new GuffError("gl-error", `WebGL reported error 0x${error.toString(16)} while drawing ${request.map}.`);
    }
    const png = renderer.domElement.toDataURL("image/png").split(",")[1];
    return { png, warnings: view.warnings.map((warning) => warning.message) };
  }

  async #load({ map, worldOnly }: ShotRequest): Promise<{ level: Level; view: LevelRenderer }> {
    const key = `${worldOnly} ${map}`;
    if (this.#loaded?.key === key) return this.#loaded;
    const files = (this.#files ??= await openSession());
    const { level, kind } = await openLevel(files, map, LEVEL_KINDS);
    const view = await kind.loadRenderer(level, files, { worldOnly } as LevelViewOptions);
    if (worldOnly) for (const model of view.models.slice(1)) model.visible = false;
    this.#loaded?.view.dispose();
    this.#loaded = { key, level, view };
    this.#scene.add(view);
    return this.#loaded;
  }
}

async function openSession(): Promise<Files> {
  const response = await fetch("/session.json");
  const session = (await response.json()) as { sources: string[] };
  return openFiles(session.sources);
}

const studio = new Studio();
window.guffShot = (request) => studio.take(request);
