import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { GuffError, messageOf } from "../core/errors.js";
import type { FileSource } from "../toolkit/files/types.js";
import { type CompileInputs, noInputs } from "./compile-inputs.js";
import type { CompiledMap } from "./compile.js";
import { startWorker } from "./start-worker.js";

export interface DraftOrder {
  map: string;
  assets: readonly FileSource[];
}

type Outcome = { compiled: CompiledMap } | { code: string | undefined; message: string };
export type DraftReply = Outcome & { inputs: CompileInputs };

/** A compile's result or failure, as a message to another thread. */
export async function replyTo(compile: (inputs: CompileInputs) => Promise<CompiledMap>): Promise<DraftReply> {
  const inputs = noInputs();
  try {
    return { compiled: await compile(inputs), inputs };
  } catch (error) {
    return { code: error instanceof GuffError ? error.code : undefined, message: messageOf(error), inputs };
  }
}

export function takeReply(reply: DraftReply, inputs: CompileInputs): CompiledMap {
  Object.assign(inputs, reply.inputs);
  if ("compiled" in reply) return reply.compiled;
  throw reply.code === undefined ? new Error(reply.message) : new GuffError(reply.code, reply.message);
}

/** Compiles one draft at a time off the server's thread. It is kept between saves, since warm code is twice as quick. */
export class DraftThread {
  #worker: Worker | undefined;

  /** Fills `inputs` with what the compiler read, even if the map has an error. */
  async compile(order: DraftOrder, inputs: CompileInputs, signal: AbortSignal): Promise<CompiledMap> {
    const worker = (this.#worker ??= startWorker("draft-worker.js"));
    worker.postMessage(order);
    const [reply] = (await once(worker, "message", { signal }).catch(async (error: unknown) => {
      await this.close();
      throw error;
    })) as DraftReply[];
    return takeReply(reply, inputs);
  }

  /** Stops the thread wherever it is. The next draft starts another. */
  async close(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.terminate();
  }
}
