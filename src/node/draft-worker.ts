import { parentPort } from "node:worker_threads";
import { compileAndRecord } from "./compile.js";
import { type DraftOrder, replyTo } from "./draft-thread.js";

parentPort!.on("message", ({ map, assets }: DraftOrder) => {
  const replying = replyTo((inputs) => compileAndRecord(map, { assets, draft: true }, inputs));
  void replying.then((reply) => parentPort!.postMessage(reply));
});
