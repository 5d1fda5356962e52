import { LIMITS } from "../../src/core/limits.js";
import { RECORD_BYTES } from "../../src/quake3/formats/bsp-layout.js";
import { bspWith, cborList, chainOf, crowdedPk3, crowdedSqlite, numbered, pk3Of, repeated, tgaOf } from "./files.js";
import { ENTITY, FACE, GRAPH_FORMATS, SHORT_FACE } from "./files.js";
import type { ReaderName } from "./readers.js";

export interface Case {
  name: string;
  reader: ReaderName;
  count: number;
  make(count: number): Uint8Array | Promise<Uint8Array>;
}

const mapOf = (brush: string) => (count: number) => repeated("{\n", `{\n${brush}}\n`, count, "}\n");
const entitiesOf = (count: number) => repeated("", ENTITY, count);
const shader = (index: number) => `textures/set/wall${index}\n{\nsurfaceparm nomarks\n{\nmap $lightmap\n}\n}\n`;
const jsonList = (key: string, item: string) => (count: number) => repeated(`{"${key}":[`, `${item},`, count, "]}");
const luaTable = (count: number) => Buffer.from(`list = {} for index = 1, ${count} do list[index] = index end`);
const xmlOf = (tag: string) => (count: number) => repeated("<graph>", tag, count, "</graph>");
const CBOR_COMPONENT = Buffer.from("\xa3\x62id\x01\x64type\x65Relay\x66config\xa1\x61a\xa0", "latin1");

/** `count` is the usual size. */
export const GROWING: Case[] = [
  { name: ".map, brushes", reader: "map", count: 3000, make: mapOf(FACE.repeat(6)) },
  { name: ".shader, definitions", reader: "shader", count: 2000, make: (count) => numbered(count, shader) },
  { name: "entities", reader: "entities", count: 2000, make: entitiesOf },
  { name: ".pk3, files", reader: "pk3", count: 3000, make: pk3Of },
  { name: ".tga, rows of 1,024 pixels", reader: "tga", count: 1024, make: (count) => tgaOf(1024, count) },
  { name: "config, values", reader: "config", count: 1000, make: luaTable },
  ...GRAPH_FORMATS.map((format): Case => {
    const name = `${format.name} graph, components`;
    return { name, reader: "graph", count: 2000, make: (count) => format.write(chainOf(count)) };
  }),
];

/** `count` is the limit, and the file is made with one more. */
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
  { name: "json graph, values", reader: "graph", count: LIMITS.savedValues, make: jsonList("pending", "{}") },
  {
    name: "json graph, components",
    reader: "graph",
    count: LIMITS.savedComponents,
    make: jsonList("components", '{"id":1,"type":"Relay","config":{"gain":{}}}'),
  },
  { name: "xml graph, tags", reader: "graph", count: LIMITS.savedXmlTags, make: xmlOf("<null/>") },
  { name: "xml graph, components", reader: "graph", count: LIMITS.savedComponents, make: xmlOf("<component/>") },
  {
    name: "cbor graph, values",
    reader: "graph",
    count: LIMITS.savedValues,
    make: (count) => cborList("pending", Uint8Array.of(0xa0), count),
  },
  {
    name: "cbor graph, components",
    reader: "graph",
    count: LIMITS.savedComponents,
    make: (count) => cborList("components", CBOR_COMPONENT, count),
  },
  { name: "sqlite graph, components", reader: "graph", count: LIMITS.savedComponents, make: crowdedSqlite },
];
