import { parentPort } from "node:worker_threads";
import { DraftMemory } from "../quake3/compiler/draft-memory.js";
import { compileAndRecord } from "./compile.js";
import { type DraftOrder, replyTo } from "./draft-thread.js";

const memory = new DraftMemory();

parentPort!.on("message", ({ map, assets }: DraftOrder) => {
  const replying = replyTo((inputs) => compileAndRecord(map, { assets, draft: true, memory }, inputs));
  void replying.then((reply) => parentPort!.postMessage(reply));
});
