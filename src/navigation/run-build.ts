/** Runs a build without holding up the page or the server. Only a game whose mesh is not baked downloads this. */
import type { Files, Level } from "../world/public.js";
import type { WalkingBody } from "./body.js";
import type { MeshData } from "./mesh.js";

export interface BuildOrder {
  /** What the worker makes its own copy of the level from. */
  readonly source: object;
  readonly hash: string;
  readonly body: WalkingBody;
}

/** A fraction while it works, then the mesh; null if the worker cannot build it. */
export type BuildNews = number | MeshData | null;

/** Of work between two pauses, in milliseconds. The clock decides only when to pause, never what is built. */
const SLICE = 20;

export async function runBuild(
  level: Level,
  files: Files,
  body: WalkingBody,
  onProgress: (fraction: number) => void,
): Promise<MeshData> {
  let done = 0;
  const report = (fraction: number): void => {
    if (fraction > done) onProgress((done = fraction));
  };
  // What a worker fails at is tried here: either this thread can do more, or it throws the proper error.
  const built = await buildInWorker(level, files, body, report).catch(() => null);
  if (built) return built;

  const { buildMesh } = await import("./build/build-mesh.js");
  const build = buildMesh(level, body);
  for (let pauseAt = performance.now() + SLICE; ;) {
    const step = build.next();
    if (step.done) return step.value;
    if (performance.now() < pauseAt) continue;
    report(step.value);
    await new Promise((resolve) => setTimeout(resolve));
    pauseAt = performance.now() + SLICE;
  }
}

/** A worker reads a `.bsp` anew, and is sent the triangles of a glTF level. It knows no other kind. */
async function buildInWorker(
  level: Level,
  files: Files,
  body: WalkingBody,
  report: (fraction: number) => void,
): Promise<MeshData | null> {
  const { path, hash, portable } = level;
  if (!portable && !/\.bsp$/i.test(path)) return null;
  const source = portable ?? { path, bytes: new Uint8Array(await files.read(path)) };
  const order: BuildOrder = { source, hash, body };
  return new Promise((resolve) => {
    const worker = startWorker(portable !== undefined, (news) => {
      if (typeof news === "number") return report(news);
      void worker?.terminate();
      resolve(news);
    });
    if (worker) worker.postMessage(order);
    else resolve(null);
  });
}

function startWorker(
  ofTriangles: boolean,
  hear: (news: BuildNews) => void,
): { postMessage(order: BuildOrder): void; terminate(): unknown } | undefined {
  if (typeof Worker === "function") {
    // A bundler finds a worker only where it is spelt out like this.
    const worker = ofTriangles
      ? new Worker(new URL("./worker/triangle-worker.js", import.meta.url), { type: "module" })
      : new Worker(new URL("./worker/build-worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<BuildNews>) => hear(data));
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      hear(null);
    });
    return worker;
  }
  // Asked for like this, Node's module stays out of a page's bundle. Its threads run only built code.
  const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  const here = import.meta.url;
  if (!threads || !here.endsWith(".js")) return undefined;
  const thread = new threads.Worker(new URL(`./worker/${ofTriangles ? "triangle" : "build"}-worker.js`, here), {
    execArgv: [],
  });
  return thread.on("message", hear).on("error", () => hear(null));
}
