import { LIMITS } from "../../core/limits.js";

/** Controls, halves of characters, and marks that are unseen or turn the text around. Joiners stay, for emoji and scripts. */
const UNPRINTABLE = /(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]/gu;
const VISIBLE = /[\p{L}\p{N}\p{P}\p{S}]/u;

/** One short line of text, whatever a client asked to be called. */
export function cleanName(name: unknown, fallback: string): string {
  if (typeof name !== "string") return fallback;
  const start = name.slice(0, LIMITS.packetBytes);
  const line = start.replace(/\s/g, " ").replace(UNPRINTABLE, "").replace(/ +/g, " ").trim();
  const short = Array.from(line).slice(0, LIMITS.playerNameLength).join("").trim();
  return VISIBLE.test(short) ? short : fallback;
}
