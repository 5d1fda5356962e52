import { type Level, Stopwatch } from "guff";
import { toMap } from "guff/quake3";
import { type Camera, MathUtils, type WebGLRenderer } from "three";
import { html } from "guff/menus";

const SECONDS_BETWEEN_UPDATES = 0.25;

/** Frame rate, draw calls and the view, the last in the terms that `guff shot` takes. */
export class Stats {
  readonly #text = html("span");
  readonly element = html("p", { className: "stats" }, this.#text);
  readonly #stopwatch = new Stopwatch();
  #frames = 0;

  frame(renderer: WebGLRenderer, camera: Camera, { unit }: Level): void {
    if (this.#stopwatch.running) this.#frames++;
    const { elapsed } = this.#stopwatch.start();
    if (elapsed < SECONDS_BETWEEN_UPDATES) return;

    const { calls, triangles } = renderer.info.render;
    const { x, y, z } = camera.position;
    const eye = unit
      ? [x, -z, y].map((metres) => Number((metres / unit).toFixed(2)))
      : Array.from(toMap(camera.position), Math.round);
    const yaw = MathUtils.euclideanModulo(Math.round(MathUtils.radToDeg(camera.rotation.y)) + 90, 360);
    const pitch = Math.round(-MathUtils.radToDeg(camera.rotation.x));
    this.#text.textContent = [
      `${Math.round(this.#frames / elapsed)} fps · ${calls} draws · ${triangles.toLocaleString("en")} triangles`,
      `eye ${eye.join(",")} · yaw ${yaw} · pitch ${pitch}`,
    ].join("\n");
    this.#frames = 0;
    this.#stopwatch.reset();
  }
}
