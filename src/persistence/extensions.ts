import { cbor } from "./formats/cbor.js";
import { json } from "./formats/json.js";
import { sqlite } from "./formats/sqlite.js";
import { xml } from "./formats/xml.js";
import type { Format } from "../components/saved-graph.js";

export const BY_EXTENSION: ReadonlyMap<string, Format> = new Map([
  [".json", json],
  [".xml", xml],
  [".cbor", cbor],
  [".sqlite", sqlite],
  [".sqlite3", sqlite],
  [".db", sqlite],
]);

export function formatOfPath(path: string): Format | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".")).toLowerCase());
}
