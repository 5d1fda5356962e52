import { GuffError, messageOf } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { checkFileSize, type Bytes } from "./layer.js";

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  /** Empty unless the status is one of success. */
  readonly bytes: Bytes;
}

/** The header with which the development server says that a file is still being made, and is to be asked for again. */
export const ASK_AGAIN = "Guff-Ask-Again";

/** Makes the requests of one source, and gives up on those that stall, break off or outgrow the limit. */
export class Downloader {
  readonly #signal: AbortSignal;
  readonly #active = new Set<AbortController>();
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  async request(url: URL, init?: RequestInit): Promise<Reply> {
    this.#signal.throwIfAborted();
    const controller = new AbortController();
    if (this.#active.size === 0) this.#signal.addEventListener("abort", this.#abortAll);
    this.#active.add(controller);
    this.#restartWatchdog();

    let response: Response | undefined;
    try {
      do {
        response = await fetch(url, { ...init, signal: controller.signal });
        this.#restartWatchdog();
      } while (response.headers.has(ASK_AGAIN));
      const { status, headers } = response;
      if (response.ok) return { status, headers, bytes: await this.#readBody(response, url) };
      await response.body?.cancel();
      return { status, headers, bytes: new Uint8Array() };
    } catch (cause) {
      const stalled = controller.signal.aborted;
      controller.abort();
      this.#signal.throwIfAborted();
      throw explain(url, cause, { stalled, answered: response !== undefined });
    } finally {
      this.#active.delete(controller);
      if (this.#active.size === 0) this.#signal.removeEventListener("abort", this.#abortAll);
      this.#restartWatchdog();
    }
  }

  async #readBody(response: Response, url: URL): Promise<Bytes> {
    if (!response.body) return new Uint8Array();
    checkFileSize(Number(response.headers.get("content-length")) || 0, url.href);
    const reader = response.body.getReader();
    const chunks: Uint8Array[] = [];
    let size = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      this.#restartWatchdog();
      chunks.push(next.value);
      size += next.value.length;
      checkFileSize(size, url.href);
    }

    const bytes = new Uint8Array(size);
    let at = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, at);
      at += chunk.length;
    }
    return bytes;
  }

  /** One timer serves all requests: a browser holds some back while others run, and that is no stall. */
  #restartWatchdog(): void {
    clearTimeout(this.#watchdog);
    if (this.#active.size > 0) this.#watchdog = setTimeout(this.#abortAll, LIMITS.stallSeconds * 1000);
  }

  readonly #abortAll = (): void => {
    for (const controller of this.#active) controller.abort();
  };
}

function explain(url: URL, cause: unknown, state: { stalled: boolean; answered: boolean }): GuffError {
  if (cause instanceof GuffError) return cause;
  if (state.stalled) {
    return new GuffError("download-stalled", `${url.href} stalled: nothing came for ${LIMITS.stallSeconds} seconds.`);
  }
  if (state.answered) {
    return new GuffError("download-truncated", `${url.href} is truncated: the download broke off.`, { cause });
  }
  const advice = "Is the server running, and does it allow this origin (CORS)?";
  return new GuffError("download-failed", `Cannot fetch ${url.href} (${messageOf(cause)}). ${advice}`, { cause });
}
