import type { WebGLRenderer } from "three";
import type { Scope } from "../../core/scope.js";

// One frame being drawn and two waiting keep the GPU busy. More would only add lag, and count frames not yet drawn.
const MOST_FRAMES_IN_FLIGHT = 3;

export interface FrameOptions {
  renderer: WebGLRenderer;
  scope: Scope;
  vsync: boolean;
  /** Whether haste would be wasted, as during a load. */
  isIdle: () => boolean;
  frame: (now: number) => void;
}

/** Calls `frame` at each refresh of the display or, without vsync, as fast as the GPU finishes them. */
export function runFrames(options: FrameOptions): void {
  const { renderer, scope, vsync, frame } = options;
  if (!vsync) return runUnsynced(options);
  renderer.setAnimationLoop(frame);
  scope.defer(() => renderer.setAnimationLoop(null));
}

function runUnsynced({ renderer, scope, isIdle, frame }: FrameOptions): void {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const fences: WebGLSync[] = [];
  // Each frame is a task of its own, so input and painting get their turns. Timers would wait 4 ms each.
  const { port1, port2 } = new MessageChannel();
  const wake = (): void => port2.postMessage(null);

  function hasRoom(): boolean {
    while (fences.length > 0 && gl.getSyncParameter(fences[0], gl.SYNC_STATUS) !== gl.UNSIGNALED) {
      gl.deleteSync(fences.shift()!);
    }
    return fences.length < MOST_FRAMES_IN_FLIGHT;
  }

  function turn(): void {
    if (scope.disposed) return;
    if (!hasRoom()) return void setTimeout(wake);
    // A hidden page gets no animation frames, so the game rests there as it does with vsync.
    if (document.hidden || gl.isContextLost() || isIdle()) requestAnimationFrame(wake);
    else wake();
    frame(performance.now());
    if (scope.disposed) return;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (fence) fences.push(fence);
    gl.flush();
  }

  scope.listen(port1, "message", turn);
  scope.listen(renderer.domElement, "webglcontextlost", () => void fences.splice(0));
  scope.defer(() => {
    port1.close();
    for (const fence of fences) gl.deleteSync(fence);
  });
  port1.start();
  wake();
}
