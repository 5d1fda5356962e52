import { parentPort } from "node:worker_threads";
import { GuffError, messageOf } from "../core/errors.js";
import { noInputs } from "./compile-inputs.js";
import { compileAndRecord } from "./compile.js";
import type { DraftOrder, DraftReply } from "./draft-thread.js";

function reply(message: DraftReply): void {
  parentPort!.postMessage(message);
}

parentPort!.on("message", ({ map, assets }: DraftOrder) => {
  const inputs = noInputs();
  compileAndRecord(map, { assets, draft: true }, inputs).then(
    (compiled) => reply({ compiled, inputs }),
    (error: unknown) => {
      reply({ code: error instanceof GuffError ? error.code : undefined, message: messageOf(error), inputs });
    },
  );
});
