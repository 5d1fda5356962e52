// Builds one mesh, in a page's worker or in a thread of Node's.
import { loadLevel, openFiles } from "guff/quake3";
import { buildMesh } from "../build/build-mesh.js";
import type { BuildNews, BuildOrder } from "../run-build.js";

/** The least progress that is worth a message. */
const NEWSWORTHY = 0.01;

const parent = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
const tell = (news: BuildNews): void => (parent ? parent.postMessage(news) : postMessage(news));
const hear = (order: BuildOrder): void => void build(order).then(tell, () => tell(null));
if (parent) parent.once("message", hear);
else addEventListener("message", ({ data }: MessageEvent<BuildOrder>) => hear(data), { once: true });

async function build({ path, bytes, hash, body }: BuildOrder): Promise<BuildNews> {
  const level = await loadLevel(await openFiles([{ [path]: bytes }]), path);
  // The file may have changed since it was read, or a game's own kind of level may have read it.
  if (level.hash !== hash) return null;
  const work = buildMesh(level, body);
  for (let told = 0; ;) {
    const step = work.next();
    if (step.done) return step.value;
    if (step.value >= told + NEWSWORTHY) tell((told = step.value));
  }
}
