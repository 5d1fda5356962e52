import { GuffError, type Warning } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { closestName } from "../../core/suggest.js";
import type { Locate } from "./check-config.js";
import { DEFAULT_CONFIG } from "./config.js";
import { SANDBOX, type SandboxMessage } from "./sandbox.js";

/** What a worker is asked to do. */
export interface LuaJob {
  readonly program: string;
  readonly source: string;
  readonly wasmUrl: string;
  readonly memoryBytes: number;
}

export interface LuaListeners {
  readonly onMessage: (json: string) => void;
  readonly onError: (reason: string) => void;
}

/** Starts a job on another thread, and returns what stops it. Only that ends a loop inside `pcall`, or a pattern. */
export type StartLua = (job: LuaJob, listeners: LuaListeners) => () => void;

export interface LuaOptions {
  readonly name: string;
  readonly source: string;
  readonly start: StartLua;
  readonly locate: Locate;
  readonly warn: (warning: Warning) => void;
}

export type LuaResult = Extract<SandboxMessage, { kind: "done" }>;

const WITHHELD = ["os", "io", "debug", "package", "require", "dofile", "loadfile"];
const MOST_KEYS_SHOWN = 6;

/** Runs a config's text, and gives its globals and what it returned. */
export async function runLua({ name, source, start, locate, warn }: LuaOptions): Promise<LuaResult> {
  const wasmUrl = new URL("../../../vendor/lua.wasm", import.meta.url).href;
  const job = { program: SANDBOX, source, wasmUrl, memoryBytes: LIMITS.configMemoryBytes };
  let stop: (() => void) | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** Undefined until Lua has loaded. */
  let line: number | undefined;
  // Kept until the file has run, since a failure says it better.
  const unset = new Map<string, Warning>();

  const running = new Promise<LuaResult>((resolve, reject) => {
    function onError(reason: string): void {
      if (line !== undefined) reject(luaError(name, line, reason));
      else reject(new GuffError("lua-unavailable", `${name}: Lua could not be started: ${reason}`));
    }

    function onTimeout(): void {
      const problem = `stopped after ${LIMITS.configSeconds} seconds. Is there an endless loop, or a runaway pattern?`;
      reject(new GuffError("config-timeout", `${name}:${line}: ${problem}`));
    }

    function onMessage(json: string): void {
      const message = JSON.parse(json) as SandboxMessage;
      if (message.kind === "done") resolve(message);
      else if (message.kind === "error") onError(message.text);
      else if (message.kind === "bad-value") reject(badValue(message, locate));
      else if (message.kind === "print") {
        warn({ code: "config-print", message: `${name}:${message.line}: ${message.text}` });
      } else if (message.kind === "unset") {
        if (!unset.has(message.name)) unset.set(message.name, unsetName(name, message));
      } else {
        // A slow download must not count against the file.
        if (line === undefined) restartTimer(onTimeout, LIMITS.configSeconds);
        line = message.line;
      }
    }

    restartTimer(() => onError("it did not load in time."), LIMITS.stallSeconds);
    stop = start(job, { onMessage, onError });
  });

  function restartTimer(callback: () => void, seconds: number): void {
    clearTimeout(timer);
    timer = setTimeout(callback, seconds * 1000);
  }

  try {
    const result = await running;
    for (const warning of unset.values()) warn(warning);
    return result;
  } finally {
    clearTimeout(timer);
    stop?.();
  }
}

function luaError(name: string, lastLine: number, text: string): GuffError {
  const [, line = lastLine, reason] = /^(?:config:(\d+): )?(.*)$/s.exec(text)!;
  if (reason.startsWith("not enough memory")) {
    const megabytes = LIMITS.configMemoryBytes / 2 ** 20;
    return new GuffError("config-memory", `${name}:${line}: needs more than ${megabytes} MB of memory.`);
  }
  if (/near '<\\\d+>'/.test(reason)) {
    const cause = "an accent, a curly quote or an invisible character";
    return new GuffError("bad-config", `${name}:${line}: ${reason}. Lua takes ${cause} only inside "straight quotes".`);
  }
  const missing = /a nil value \(global '(\w+)'\)/.exec(reason);
  return new GuffError("bad-config", `${name}:${line}: ${reason}${missing ? adviceOn(missing[1]) : ""}`);
}

function adviceOn(global: string): string {
  if (WITHHELD.includes(global)) return `. A config has no "${global}".`;
  const meant = closestName(global, Object.keys(DEFAULT_CONFIG));
  return meant && meant !== global ? `. Did you mean "${meant}"?` : "";
}

function badValue({ path, text }: Extract<SandboxMessage, { kind: "bad-value" }>, locate: Locate): GuffError {
  const shown = path.slice(0, MOST_KEYS_SHOWN).join(".") || "The result";
  return new GuffError("bad-setting", `${locate(path)}: ${shown} ${text}.`);
}

/** `fullscreen = True` and `jump = Space` are sound Lua, and would set nothing. */
function unsetName(file: string, { line, name }: Extract<SandboxMessage, { kind: "unset" }>): Warning {
  const advice = "Text needs quotes, and switches are true or false.";
  return { code: "config-unset-name", message: `${file}:${line}: ${name} has no value, so it is nil. ${advice}` };
}
