// What systems keep, as a save's JSON holds it.
import { fromBase64, toBase64 } from "../../core/bytes.js";
import { damaged } from "../../persistence/refusals.js";
import { music, musicBytes } from "../systems/music.js";
import type { SavedSystem } from "../systems/running-systems.js";
import { check } from "./document.js";

export interface EncodedSystem {
  name: string;
  version: number;
  /** In base64. */
  bytes: string;
}

export function encodeSystem({ name, version, bytes }: SavedSystem): EncodedSystem {
  return { name, version, bytes: toBase64(bytes) };
}

export function decodeSystem({ name, version, bytes }: EncodedSystem): SavedSystem {
  try {
    return { name, version, bytes: fromBase64(bytes) };
  } catch {
    throw damaged(`the system ${name}`, "its bytes are not base64.");
  }
}

/** Version 1 of the format has no systems, and holds the music in a field of its own. */
export function readSystems(saved: Record<string, unknown>, prefix: string): EncodedSystem[] {
  if (saved.systems === undefined) {
    const key = saved.music === undefined ? undefined : check.text(saved.music, `${prefix}music`);
    return [encodeSystem({ name: music.name, version: 1, bytes: musicBytes(key) })];
  }
  return check.list(saved.systems, `${prefix}systems`).map((value, index) => {
    const place = `${prefix}systems[${index}]`;
    const { name, version, bytes } = check.record(value, place);
    return {
      name: check.text(name, `${place}.name`),
      version: check.count(version, `${place}.version`),
      bytes: check.text(bytes, `${place}.bytes`),
    };
  });
}
