export { cbor } from "../persistence/formats/cbor.js";
export { json } from "../persistence/formats/json.js";
export { sqlite } from "../persistence/formats/sqlite.js";
export { xml } from "../persistence/formats/xml.js";
export { load, save } from "../persistence/save-and-load.js";
export type { Format, SavedGraph } from "../components/saved-graph.js";

// The types that the exports above name.
export type {
  SavedComponent,
  SavedComposite,
  SavedConnection,
  SavedEvent,
  SavedRecord,
} from "../components/saved-graph.js";
export type { SavedValue } from "../components/saved-graph.js";
export type { LoadOptions } from "../persistence/read-graph.js";
