import type { Level } from "guff";
import { buildMesh } from "../build/build-mesh.js";
import type { BuildNews, BuildOrder } from "../run-build.js";

/** The least progress that is worth a message. */
const NEWSWORTHY = 0.01;

/** Builds one mesh, in a page's worker or in a thread of Node's. Each kind of level has a worker, which `open`s it. */
export function serveBuild<Source>(open: (source: Source) => Level | Promise<Level>): void {
  const parent = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
  const tell = (news: BuildNews): void => (parent ? parent.postMessage(news) : postMessage(news));
  const build = async ({ source, hash, body }: BuildOrder): Promise<BuildNews> => {
    const level = await open(source as Source);
    // The file may have changed since it was read, or a game's own kind of level may have read it.
    if (level.hash !== hash) return null;
    const work = buildMesh(level, body);
    for (let told = 0; ;) {
      const step = work.next();
      if (step.done) return step.value;
      if (step.value >= told + NEWSWORTHY) tell((told = step.value));
    }
  };
  const hear = (order: BuildOrder): void => void build(order).then(tell, () => tell(null));
  if (parent) parent.once("message", hear);
  else addEventListener("message", ({ data }: MessageEvent<BuildOrder>) => hear(data), { once: true });
}
