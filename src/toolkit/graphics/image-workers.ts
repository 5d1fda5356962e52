import type { Scope } from "../../core/scope.js";
import { decodeImage, type DecodedImage } from "./images.js";

const MOST_WORKERS = 4;
/** Longer than the wait between one file and the next, and short enough that nobody need dispose of the workers. */
const IDLE_MILLISECONDS = 1000;

export interface DecodeJob {
  id: number;
  bytes: Uint8Array;
  name: string;
}

export interface DecodeReply {
  id: number;
  /** Undefined if the worker could not decode it. */
  image: DecodedImage | undefined;
}

interface Decoder {
  worker: Worker;
  waiting: Map<number, (image: DecodedImage | undefined) => void>;
}

/** Decodes images in workers, which start when needed or held, and stop when idle. Where none can start, it does so itself. */
export class ImageWorkers {
  readonly #decoders: Decoder[] = [];
  #usable = typeof Worker === "function";
  #isHeld = false;
  #nextId = 0;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** Starts the workers now, and keeps them until `scope` ends. One that starts while the GPU is busy must wait for it. */
  hold(scope: Scope): void {
    while (this.#usable && this.#decoders.length < mostWorkers()) this.#tryStart();
    this.#isHeld = true;
    scope.defer(() => {
      this.#isHeld = false;
      this.#stopIfIdle();
    });
  }

  /** As `decodeImage`. */
  async decode(bytes: Uint8Array, name: string): Promise<DecodedImage> {
    // What a worker fails at is tried here: either this thread can do more, or it throws the proper error.
    return (await this.#delegate(bytes, name)) ?? decodeImage(bytes, name);
  }

  async #delegate(original: Uint8Array, name: string): Promise<DecodedImage | undefined> {
    const decoder = this.#choose();
    if (!decoder) return undefined;
    clearTimeout(this.#idleTimer);
    const job: DecodeJob = { id: this.#nextId++, bytes: new Uint8Array(original), name };
    return new Promise((resolve) => {
      decoder.waiting.set(job.id, resolve);
      decoder.worker.postMessage(job, [job.bytes.buffer]);
    });
  }

  #choose(): Decoder | undefined {
    if (!this.#usable) return undefined;
    const freest = this.#decoders.toSorted((a, b) => a.waiting.size - b.waiting.size).at(0);
    if (freest && (freest.waiting.size === 0 || this.#decoders.length >= mostWorkers())) return freest;
    return this.#tryStart();
  }

  #tryStart(): Decoder | undefined {
    try {
      return this.#start();
    } catch {
      this.#giveUp();
      return undefined;
    }
  }

  #start(): Decoder {
    const worker = new Worker(new URL("./image-worker.js", import.meta.url), { type: "module" });
    const decoder: Decoder = { worker, waiting: new Map() };
    worker.addEventListener("message", ({ data }: MessageEvent<DecodeReply>) => {
      decoder.waiting.get(data.id)?.(data.image);
      decoder.waiting.delete(data.id);
      this.#stopIfIdle();
    });
    worker.addEventListener("messageerror", () => this.#giveUp());
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.#giveUp();
    });
    this.#decoders.push(decoder);
    return decoder;
  }

  #stopIfIdle(): void {
    clearTimeout(this.#idleTimer);
    const isBusy = this.#isHeld || this.#decoders.some(({ waiting }) => waiting.size > 0);
    if (isBusy || this.#decoders.length === 0) return;
    this.#idleTimer = setTimeout(() => this.#stop(), IDLE_MILLISECONDS);
  }

  #giveUp(): void {
    this.#usable = false;
    this.#stop();
  }

  #stop(): void {
    for (const { worker, waiting } of this.#decoders.splice(0)) {
      worker.terminate();
      for (const resolve of waiting.values()) resolve(undefined);
    }
  }
}

/** One core is left to the page. */
function mostWorkers(): number {
  return Math.max(1, Math.min(MOST_WORKERS, (navigator.hardwareConcurrency || 2) - 1));
}
