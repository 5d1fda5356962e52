import { decodeText } from "../../../core/text.js";
import type { Format } from "../saved-graph.js";
import { openingOf } from "./text.js";
import { parseXml } from "./xml-parse.js";
import { XmlReader } from "./xml-read.js";
import { writeXml } from "./xml-write.js";

/** XML for people to read, diff and edit. */
export const xml: Format = {
  name: "xml",
  detect: (bytes) => openingOf(bytes).startsWith("<"),
  write: (graph) => new TextEncoder().encode(writeXml(graph)),
  async read(bytes) {
    const text = decodeText(bytes);
    return new XmlReader(text).graph(await parseXml(text));
  },
};
