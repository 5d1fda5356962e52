import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { GuffError, messageOf } from "../core/errors.js";
import { Scope } from "../core/scope.js";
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

/** A draft that is no longer wanted may take this long to end, since a new thread would start cold. */
const GRACE_MILLISECONDS = 500;
/** With this much room for new objects, a small draft is over before most of its own need be kept. */
const YOUNG_MEGABYTES = 192;
/** The engine has optimised the compiler after about so many drafts. A large map needs fewer, and gets fewer. */
const REHEARSAL = { drafts: 20, milliseconds: 5000 };

/**
 * Compiles one draft at a time off the server's thread. It is kept between saves, since warm code is three times as
 * quick, and it remembers the last draft.
 */
export class DraftThread {
  #worker: Worker | undefined;
  #idle: Promise<unknown> = Promise.resolve();

  /** Fills `inputs` with what the compiler read, even if the map has an error. */
  async compile(order: DraftOrder, inputs: CompileInputs, signal: AbortSignal): Promise<CompiledMap> {
    const replying = this.#idle.then(() => this.#ask(order, signal));
    this.#idle = replying.catch(() => {});
    const reply = await replying;
    signal.throwIfAborted();
    return takeReply(reply, inputs);
  }

  /** Drafts a map that nobody waits for, so that its first save is as quick as the later ones. It never rejects. */
  async rehearse(order: DraftOrder, signal: AbortSignal): Promise<void> {
    const end = performance.now() + REHEARSAL.milliseconds;
    try {
      for (let count = 0; count < REHEARSAL.drafts && performance.now() < end; count++) {
        await this.compile(order, noInputs(), signal);
      }
    } catch {
      // What is wrong with the map is told when it is wanted.
    }
  }

  /** Stops the thread wherever it is. The next draft starts another. */
  async close(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.terminate();
  }

  async #ask(order: DraftOrder, signal: AbortSignal): Promise<DraftReply> {
    signal.throwIfAborted();
    using scope = new Scope();
    const worker = (this.#worker ??= startWorker("draft-worker.js", { maxYoungGenerationSizeMb: YOUNG_MEGABYTES }));
    const ended = new AbortController();
    const end = (): void => ended.abort();
    worker.once("exit", end);
    scope.defer(() => void worker.off("exit", end));
    scope.listen(signal, "abort", () => void setTimeout(end, GRACE_MILLISECONDS).unref());
    worker.postMessage(order);
    try {
      const [reply] = await once(worker, "message", { signal: ended.signal });
      return reply as DraftReply;
    } catch (error) {
      await this.close();
      throw error;
    }
  }
}
