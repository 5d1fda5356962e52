import { readFileSync } from "node:fs";

export default function (): Record<string, string> {
  return { "config.lua": readFileSync(new URL("config.lua", import.meta.url), "utf8") };
}
