import { parentPort } from "node:worker_threads";
import { GuffError, messageOf } from "../core/errors.js";
import { compileMap } from "./compile.js";
import type { DraftOrder, DraftReply } from "./draft-thread.js";

function reply(message: DraftReply): void {
  parentPort!.postMessage(message);
}

parentPort!.on("message", ({ map, assets }: DraftOrder) => {
  compileMap(map, { assets, draft: true }).then(
    (compiled) => reply({ compiled }),
    (error: unknown) => reply({ code: error instanceof GuffError ? error.code : undefined, message: messageOf(error) }),
  );
});
