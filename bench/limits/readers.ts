import { Texture } from "three";
import { GuffError } from "../../src/core/errors.js";
import { decodeText } from "../../src/core/text.js";
import { ComponentManager, defineComponent, t } from "../../src/entry/components.js";
import { load } from "../../src/entry/persistence.js";
import { continueWorld, playReplay } from "../../src/game/worlds.js";
import { startLuaInNode } from "../../src/node/config-host.js";
import { readGraph } from "../../src/persistence/read-graph.js";
import { parseEntities } from "../../src/quake3/formats/entities.js";
import { readMap } from "../../src/quake3/formats/map/read-map.js";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import { loadShaders } from "../../src/quake3/formats/shader-library.js";
import { loadLevel } from "../../src/quake3/level/load-level.js";
import { probeSound } from "../../src/toolkit/audio/formats/probe.js";
import { readWavChannel } from "../../src/toolkit/audio/formats/wav.js";
import { readConfig } from "../../src/toolkit/config/read-config.js";
import { memorySource } from "../../src/toolkit/files/layer.js";
import { openFiles } from "../../src/toolkit/files/open-files.js";
import { decodeTga } from "../../src/toolkit/graphics/tga.js";
import { readShape } from "../../src/toolkit/models/read-shape.js";
import { Face } from "../../src/toolkit/text/face.js";
import type { Style } from "../../src/toolkit/text/style.js";
import { triangulate } from "../../src/toolkit/text/tessellate.js";
import { FIRST_CHARACTER, glyphCountOf } from "./fonts.js";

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

const Relay = defineComponent({
  name: "Relay",
  config: { gain: t.integer() },
  inputs: { in: t.signal() },
  outputs: { out: t.signal() },
  on: { in: (self) => self.out.out() },
});

async function loadGraph(bytes: Bytes): Promise<unknown> {
  const manager = new ComponentManager();
  manager.register(Relay);
  await load(manager, bytes);
  return manager;
}

async function readModel(bytes: Bytes): Promise<unknown> {
  const files = await openFiles([{ model: bytes }]);
  return readShape({ files, path: "model", loadImage: async () => new Texture() });
}

/** Ogg and MP3 are decoded by the browser. */
async function decodeWav(bytes: Bytes): Promise<unknown> {
  const info = await probeSound(memorySource(bytes), "a.wav");
  return Array.from({ length: info.channels }, (_, channel) => readWavChannel(bytes, info, info.wav!, channel));
}

/** A font is read as it is used, so this uses every glyph. */
function readFont(bytes: Bytes): unknown {
  const length = glyphCountOf(bytes);
  const line = Array.from({ length }, (_, index) => String.fromCodePoint(FIRST_CHARACTER + index)).join("");
  const face = new Face(bytes, "a.ttf");
  const { glyphs } = face.shape(line, { kerning: true, tabular: false } as Style);
  if (new Set(glyphs.map(({ glyph }) => glyph)).size !== length) throw new Error("Some glyphs were not read.");
  return [face, glyphs.map(({ glyph }) => triangulate(glyph.contours))];
}

export const READERS = {
  map: async (bytes: Bytes) => readMap(await readText("a.map", bytes), "a.map"),
  shader: readShaders,
  entities: (bytes: Bytes) => parseEntities(decodeText(bytes), "a.bsp"),
  bsp: (bytes: Bytes) => readBsp(bytes, "a.bsp"),
  level: async (bytes: Bytes) => loadLevel(await openFiles([{ "maps/a.bsp": bytes }]), "a"),
  model: readModel,
  wav: decodeWav,
  font: readFont,
  pk3: (bytes: Bytes) => openFiles([{ "a.pk3": bytes }]),
  tga: (bytes: Bytes) => decodeTga(bytes, "a.tga"),
  graph: (bytes: Bytes) => readGraph(bytes, {}),
  manager: loadGraph,
  world: async (bytes: Bytes) => continueWorld(await openFiles([{}]), bytes),
  replay: async (bytes: Bytes) => playReplay(await openFiles([{}]), bytes),
  config: (bytes: Bytes) => readConfig({ name: "config.lua", bytes, start: startLuaInNode, warn: () => {} }),
};

export type ReaderName = keyof typeof READERS;
