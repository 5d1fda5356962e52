import { GuffError } from "../core/errors.js";
import { isTable } from "../toolkit/config/check-config.js";
import type { Config } from "../toolkit/config/config.js";
import { readConfig } from "../toolkit/config/read-config.js";
import { findOnDisk, startLuaInNode } from "../node/config-host.js";
import { printWarning } from "./output.js";

export function isConfigFile(path: string): boolean {
  return /\.lua$/i.test(path);
}

/** The settings in effect with this file. */
export async function inspectConfig(path: string): Promise<{ data: Config; text: string }> {
  const file = await findOnDisk(path);
  if (!file) throw new GuffError("file-not-found", `${path} does not exist.`);
  const data = await readConfig({
    name: path,
    bytes: file.bytes,
    start: startLuaInNode,
    warn: ({ message }) => printWarning(message),
  });
  return { data, text: Object.entries(data).flatMap(linesOf).join("\n") };
}

function linesOf([name, value]: [string, unknown]): string[] {
  const fields = isTable(value) ? Object.entries(value) : [];
  if (fields.length > 0) return fields.flatMap(([key, field]) => linesOf([`${name}.${key}`, field]));
  return [`${name} = ${typeof value === "number" ? value : JSON.stringify(value)}`];
}
