import { LIMITS } from "../../src/core/limits.js";
import { RECORD_BYTES } from "../../src/quake3/formats/bsp-layout.js";
import { bspWith, crowdedPk3, levelOf, numbered, pk3Of, repeated, tgaOf, wavOf } from "./files.js";
import { ENTITY, FACE, SHORT_FACE } from "./files.js";
import { ttfOf } from "./fonts.js";
import { glbOf, md3Of, threeDsOf } from "./models.js";
import type { ReaderName } from "./readers.js";
import { brimming, cborList, chainOf, crowdedJson, GRAPH_FORMATS, sqliteWith, unfolding } from "./saves.js";

export interface Case {
  name: string;
  reader: ReaderName;
  count: number;
  /** Where it is not 256. */
  heapMegabytes?: number;
  make(count: number): Uint8Array | Promise<Uint8Array>;
}

const mapOf = (brush: string) => (count: number) => repeated("{\n", `{\n${brush}}\n`, count, "}\n");
const entitiesOf = (count: number) => repeated("", ENTITY, count);
const shader = (index: number) => `textures/set/wall${index}\n{\nsurfaceparm nomarks\n{\nmap $lightmap\n}\n}\n`;
const luaTable = (count: number) => Buffer.from(`list = {} for index = 1, ${count} do list[index] = index end`);
const xmlOf = (tag: string) => (count: number) => repeated("<graph>", tag, count, "</graph>");
const CBOR_COMPONENT = Buffer.from("\xa3\x62id\x01\x64type\x65Relay\x66config\xa1\x61a\xa0", "latin1");

/** `count` is the usual size. */
export const GROWING: Case[] = [
  { name: ".map, brushes", reader: "map", count: 3000, make: mapOf(FACE.repeat(6)) },
  { name: ".bsp, brushes", reader: "level", count: 2000, make: levelOf },
  { name: ".shader, definitions", reader: "shader", count: 2000, make: (count) => numbered(count, shader) },
  { name: "entities", reader: "entities", count: 2000, make: entitiesOf },
  { name: ".pk3, files", reader: "pk3", count: 3000, make: pk3Of },
  { name: ".tga, rows of 1,024 pixels", reader: "tga", count: 1024, make: (count) => tgaOf(1024, count) },
  { name: ".md3, frames of 1,000 triangles", reader: "model", count: 200, make: md3Of },
  { name: ".3ds, meshes of 1,000 triangles", reader: "model", count: 20, make: threeDsOf },
  { name: ".glb, meshes of 1,000 triangles", reader: "model", count: 100, make: glbOf },
  { name: ".wav, seconds", reader: "wav", count: 10, make: wavOf },
  { name: ".ttf, glyphs used", reader: "font", count: 500, make: ttfOf },
  { name: "config, values", reader: "config", count: 1000, make: luaTable },
  ...GRAPH_FORMATS.map((format): Case => {
    const name = `${format.name} graph, components`;
    return { name, reader: "graph", count: 2000, make: (count) => format.write(chainOf(count)) };
  }),
];

/** What the limits must leave room for. */
export const FITTING: Case[] = GRAPH_FORMATS.map((format) => {
  // XML's parser holds every element at once.
  const heapMegabytes = format.name === "xml" ? 320 : 256;
  const name = `${format.name} graph, a chain of components in a ${heapMegabytes} MB heap`;
  return { name, reader: "manager", count: 100_000, heapMegabytes, make: (count) => format.write(chainOf(count)) };
});

const save = (name: string, count: number, make: Case["make"], reader: ReaderName = "graph"): Case => {
  return { name, reader, count, make };
};
const { savedComponents, savedValues, savedXmlTags } = LIMITS;
const WORLD = '{"guff":"save","version":1,';
const REPLAY = '{"guff":"replay","version":1,"levels":[{"save":{';
const WIRE = '<connection from="1" output="" to="1" input="" when="" delay="1"/>';
const THOUSAND_VALUES = `[${"{},".repeat(999)}{}]`;

/** `count` is the limit, and the file is made with one more, or else with all that fit in the limit on bytes. */
export const TOO_LARGE: Case[] = [
  { name: ".map of ordinary brushes", reader: "map", count: LIMITS.mapBrushes, make: mapOf(FACE.repeat(6)) },
  { name: ".map of tiny brushes", reader: "map", count: LIMITS.mapBrushes, make: mapOf(SHORT_FACE.repeat(3)) },
  { name: ".map, entities", reader: "map", count: LIMITS.entities, make: entitiesOf },
  { name: ".shader, bytes", reader: "shader", count: LIMITS.textBytes, make: (count) => repeated("", "\n", count) },
  {
    name: ".bsp, entities",
    reader: "bsp",
    count: LIMITS.entities,
    make: (count) => bspWith({ entities: entitiesOf(count) }),
  },
  {
    name: ".bsp, leaves after as many nodes as are allowed",
    reader: "bsp",
    count: LIMITS.bspRecords,
    make: (count) =>
      bspWith({
        nodes: new Uint8Array((count - 1) * RECORD_BYTES.nodes),
        leaves: new Uint8Array(count * RECORD_BYTES.leaves),
      }),
  },
  { name: ".pk3, files", reader: "pk3", count: LIMITS.filesPerSource, make: crowdedPk3 },
  { name: ".tga, side", reader: "tga", count: LIMITS.imageSide, make: (count) => tgaOf(count, count, 1) },
  { name: "config, values", reader: "config", count: LIMITS.configValues, make: luaTable },
  save("json graph, values", savedValues, (count) => repeated('{"pending":[', "{},", count, "]}")),
  save("json graph, 256 MB of values", savedValues, () => brimming('{"日":[', "{},", "]}")),
  save("json graph, 256 MB of values in UTF-16", savedValues, () => brimming('{"日":[', "{},", "]}", "utf16le")),
  save("json graph, components", savedComponents, (count) => crowdedJson("{", count, "}")),
  save("json graph, parts of composites", savedComponents, unfolding, "manager"),
  save("xml graph, tags", savedXmlTags, xmlOf("<null/>")),
  save("xml graph, 256 MB of tags", savedXmlTags, () => brimming("<graph><!--日-->", "<null/>", "</graph>")),
  save("xml graph, values in attributes", savedValues, (count) => xmlOf(WIRE)(Math.ceil(count / 7))),
  save("xml graph, components", savedComponents, xmlOf("<component/>")),
  save("cbor graph, values", savedValues, (count) => cborList("pending", Uint8Array.of(0xa0), count)),
  save("cbor graph, components", savedComponents, (count) => cborList("components", CBOR_COMPONENT, count)),
  save("sqlite graph, components", savedComponents, (count) =>
    sqliteWith(count, "components (id, type) SELECT next, 'Relay'"),
  ),
  save("sqlite graph, values in many cells", savedValues, (count) =>
    sqliteWith(count / 1000 + 1, `pending (ticks, component, input, value) SELECT 1, 1, 'in', '${THOUSAND_VALUES}'`),
  ),
  save("sqlite graph, values in columns", savedValues, (count) =>
    sqliteWith(count / 7 + 1, "connections SELECT next, 1, 'out', 1, 'in', 'on', 1"),
  ),
  save("saved world, components", savedComponents, (count) => crowdedJson(`${WORLD}"graph":{`, count, "}}"), "world"),
  save("saved world, 256 MB of values", savedValues, () => brimming(`${WORLD}"日":[`, "{},", "]}"), "world"),
  save("replay, components", savedComponents, (count) => crowdedJson(`${REPLAY}"graph":{`, count, "}}}]}"), "replay"),
];
