import { decodeText } from "../../core/text.js";
import type { Format } from "../../components/saved-graph.js";
import { openingOf } from "./text.js";
import { checkXmlCounts } from "./xml-counts.js";
import { parseXml } from "./xml-parse.js";
import { XmlReader } from "./xml-read.js";
import { writeXml } from "./xml-write.js";

/** XML for people to read, diff and edit. */
export const xml: Format = {
  name: "xml",
  detect: (bytes) => openingOf(bytes).startsWith("<"),
  write(graph) {
    const bytes = new TextEncoder().encode(writeXml(graph));
    checkXmlCounts(bytes);
    return bytes;
  },
  async read(bytes) {
    checkXmlCounts(bytes);
    const text = decodeText(bytes);
    return new XmlReader(text).graph(await parseXml(text));
  },
};
