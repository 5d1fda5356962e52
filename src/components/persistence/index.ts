export { cbor } from "./formats/cbor.js";
export { json } from "./formats/json.js";
export { sqlite } from "./formats/sqlite.js";
export { xml } from "./formats/xml.js";
export { load, save } from "./save-and-load.js";
export type { Format, SavedGraph } from "./saved-graph.js";
