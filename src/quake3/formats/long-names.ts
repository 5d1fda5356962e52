// The format has 63 bytes for a shader's name. A longer name is stored as a short stand-in, which is all that another
// engine sees, and a packed file gives each stand-in and its whole name, every one ended by a zero byte.
import { NAME_BYTES } from "./bsp-layout.js";
import type { Bsp } from "./bsp.js";

const TABLE = "long-shader-names";

/** The level with names that all fit the format. */
export function shortenNames(bsp: Bsp): Bsp {
  const encoder = new TextEncoder();
  const standIns = new Map<string, string>();
  const shortened = renamed(bsp, (name) => {
    if (encoder.encode(name).length < NAME_BYTES) return name;
    if (!standIns.has(name)) standIns.set(name, `~long-name/${standIns.size}`);
    return standIns.get(name)!;
  });
  if (standIns.size === 0) return bsp;
  const table = encoder.encode(Array.from(standIns, ([name, standIn]) => `${standIn}\0${name}\0`).join(""));
  return { ...shortened, packedFiles: new Map([...(bsp.packedFiles ?? []), [TABLE, table]]) };
}

/** Undoes `shortenNames`. */
export function restoreNames(bsp: Bsp): Bsp {
  const table = bsp.packedFiles?.get(TABLE);
  if (!table) return bsp;
  const fields = new TextDecoder().decode(table).split("\0", 2 * (bsp.shaders.length + bsp.fogs.length));
  const names = new Map<string, string>();
  for (let at = 0; at + 1 < fields.length; at += 2) names.set(fields[at], fields[at + 1]);

  const restored = renamed(bsp, (name) => names.get(name) ?? name);
  restored.packedFiles = new Map([...bsp.packedFiles!].filter(([path]) => path !== TABLE));
  if (restored.packedFiles.size === 0) delete restored.packedFiles;
  return restored;
}

function renamed(bsp: Bsp, rename: (name: string) => string): Bsp {
  return {
    ...bsp,
    shaders: bsp.shaders.map((shader) => ({ ...shader, name: rename(shader.name) })),
    fogs: bsp.fogs.map((fog) => ({ ...fog, shader: rename(fog.shader) })),
  };
}
