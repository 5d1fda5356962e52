import { Color, type WebGLRenderer } from "three";
import type { Scope } from "../../core/scope.js";

export interface ContextListener {
  onLost(): void;
  onRestored(): void;
}

/** Follows a renderer's WebGL context, which a browser may take away at any moment. */
export function watchContext(renderer: WebGLRenderer, scope: Scope, listener: ContextListener): void {
  const clearColor = new Color();
  let clearAlpha = 1;

  // three.js uploads everything again by itself, but forgets the colour that it clears with.
  scope.listen(renderer.domElement, "webglcontextlost", () => {
    renderer.getClearColor(clearColor);
    clearAlpha = renderer.getClearAlpha();
    listener.onLost();
  });
  scope.listen(renderer.domElement, "webglcontextrestored", () => {
    renderer.setClearColor(clearColor, clearAlpha);
    listener.onRestored();
  });
}
