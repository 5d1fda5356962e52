import type { XmlElement } from "@rgrove/parse-xml";
import { damaged, MOST_LEVELS, tooDeep } from "../refusals.js";
import { library } from "./library.js";
import { lineAt } from "./text.js";

const TAG_OR_COMMENT = /<!--.*?-->|<!\[CDATA\[.*?]]>|<(?:[^>"']|"[^"]*"|'[^']*')*>/gs;

/** The root element. Entities that a file declares are never expanded or fetched. */
export async function parseXml(text: string): Promise<XmlElement> {
  const parser = await library("@rgrove/parse-xml", import("@rgrove/parse-xml"));
  // XML allows nothing before its declaration, where people leave blank lines. Moving them keeps the line numbers.
  const source = text.replace(/^(\s+)(<\?xml\s[^>]*>)/, "$2$1");
  try {
    return parser.parseXml(source, { includeOffsets: true }).root!;
  } catch (error) {
    if (!(error instanceof parser.XmlError)) throw findDeepNesting(source) ?? error;
    const [problem] = error.message.split(/ \(line \d+, column/);
    throw damaged(lineAt(source, error.pos), `the XML is damaged (${problem.slice(0, 200)}).`, error);
  }
}

/** The parser recurses until the stack overflows, and then cannot say where. */
function findDeepNesting(text: string): Error | undefined {
  let depth = 0;
  for (const { 0: tag, index } of text.matchAll(TAG_OR_COMMENT)) {
    if (tag[1] === "/") depth--;
    else if (tag[1] !== "!" && tag[1] !== "?" && !tag.endsWith("/>")) depth++;
    if (depth > MOST_LEVELS) return tooDeep(lineAt(text, index));
  }
  return undefined;
}
