import { readGraph } from "../../src/components/persistence/read-graph.js";
import { GuffError } from "../../src/core/errors.js";
import { decodeText } from "../../src/core/text.js";
import { parseEntities } from "../../src/quake3/formats/entities.js";
import { readMap } from "../../src/quake3/formats/map/read-map.js";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import { loadShaders } from "../../src/quake3/formats/shader-library.js";
import { readConfig } from "../../src/toolkit/config/read-config.js";
import { openFiles } from "../../src/toolkit/files/open-files.js";
import { decodeTga } from "../../src/toolkit/graphics/tga.js";
import { startLuaInNode } from "../../src/tools/node/config-host.js";

export type Bytes = Uint8Array<ArrayBuffer>;

async function readText(name: string, bytes: Bytes): Promise<string> {
  return (await openFiles([{ [name]: bytes }])).text(name);
}

async function readShaders(bytes: Bytes): Promise<unknown> {
  const library = await loadShaders(await openFiles([{ "scripts/a.shader": bytes }]));
  const [warning] = library.warnings;
  if (warning) throw new GuffError(warning.code, warning.message);
  return library;
}

export const READERS = {
  map: async (bytes: Bytes) => readMap(await readText("a.map", bytes), "a.map"),
  shader: readShaders,
  entities: (bytes: Bytes) => parseEntities(decodeText(bytes), "a.bsp"),
  bsp: (bytes: Bytes) => readBsp(bytes, "a.bsp"),
  pk3: (bytes: Bytes) => openFiles([{ "a.pk3": bytes }]),
  tga: (bytes: Bytes) => decodeTga(bytes, "a.tga"),
  graph: (bytes: Bytes) => readGraph(bytes, {}),
  config: (bytes: Bytes) => readConfig({ name: "config.lua", bytes, start: startLuaInNode, warn: () => {} }),
};

export type ReaderName = keyof typeof READERS;
