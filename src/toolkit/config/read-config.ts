import { GuffError, type Warning } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { decodeText } from "../../core/text.js";
import { checkConfig, type Locate } from "./check-config.js";
import type { Config } from "./config.js";
import { findDecimalComma } from "./decimal-comma.js";
import { findLine } from "./find-line.js";
import { gatherSettings } from "./gather-settings.js";
import { readPlainLua } from "./plain-lua.js";
import { runLua, type StartLua } from "./run-lua.js";

export interface ReadOptions {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly start: StartLua;
  readonly warn: (warning: Warning) => void;
  readonly defaults?: Config;
}

/** Runs a Lua file, and gives the settings in effect. */
export async function readConfig({ name, bytes, start, warn, defaults }: ReadOptions): Promise<Config> {
  checkConfigSize(name, bytes.length);
  const source = sourceOf(name, bytes);
  const comma = findDecimalComma(source);
  if (comma) {
    const advice = `Lua takes it for two numbers. Write ${comma.text.replace(",", ".")}.`;
    throw new GuffError("bad-config", `${name}:${comma.line}: ${comma.text} has a decimal comma. ${advice}`);
  }
  const locate: Locate = (path, value) => {
    const line = findLine(source, path, value);
    return line === undefined ? name : `${name}:${line}`;
  };
  const result = readPlainLua(source) ?? (await runLua({ name, source, start, locate, warn }));
  return checkConfig(gatherSettings(result, locate, warn), locate, defaults);
}

export function checkConfigSize(name: string, bytes: number): void {
  if (bytes <= LIMITS.configBytes) return;
  throw new GuffError("bad-config", `${name} has ${bytes} bytes; a config may have ${LIMITS.configBytes}.`);
}

function sourceOf(name: string, bytes: Uint8Array): string {
  const text = decodeText(bytes, name).replace(/\r\n?/g, "\n");
  if (text.startsWith("\x1bLua")) throw new GuffError("bad-config", `${name}:1: this is compiled Lua. Give its text.`);
  if (text.includes("\0")) {
    const line = text.slice(0, text.indexOf("\0")).split("\n").length;
    throw new GuffError("bad-config", `${name}:${line}: there is a zero byte, so this is not a text file.`);
  }
  // Lua skips a first line such as "#!/usr/bin/lua" in a file, but not in a string.
  return text.replace(/^\ufeff+/, "").replace(/^#.*/, "");
}
