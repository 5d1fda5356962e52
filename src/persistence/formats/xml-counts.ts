import { LIMITS } from "../../core/limits.js";
import { tooLarge } from "../refusals.js";
import { asciiOf, codesOf, hasAt } from "./ascii.js";
import { lineAt } from "./text.js";

const { savedComponents, savedValues, savedXmlTags } = LIMITS;
const [OPEN, CLOSE, EQUALS, QUOTE, APOSTROPHE, SLASH, BANG, QUESTION] = codesOf("<>=\"'/!?");

/** Comes before decoding and parsing. The parser holds every element and attribute, so each counts as a value. */
export function checkXmlCounts(bytes: Uint8Array): void {
  if (bytes.length <= savedComponents) return;
  const ascii = asciiOf(bytes);
  let [tags, components, values] = [0, 0, 0];
  let inStartTag = false;
  let openQuote = 0;
  for (let at = 0; at < ascii.length; at++) {
    const code = ascii[at];
    // No attribute may hold a "<", so a stray quote in a comment hides nothing beyond the next one.
    if (code === OPEN) {
      const next = ascii[at + 1];
      inStartTag = next !== SLASH && next !== BANG && next !== QUESTION;
      openQuote = 0;
      if (inStartTag) values++;
      if (++tags > savedXmlTags) throw tooLarge(lineAt(ascii, at), savedXmlTags, "XML tags");
      const isComponent = hasAt(ascii, at, "<component") && !hasAt(ascii, at, "<components");
      if (isComponent && ++components > savedComponents) {
        throw tooLarge(lineAt(ascii, at), savedComponents, "components");
      }
    } else if (openQuote !== 0) {
      if (code === openQuote) openQuote = 0;
    } else if (inStartTag) {
      if (code === QUOTE || code === APOSTROPHE) openQuote = code;
      else if (code === CLOSE) inStartTag = false;
      else if (code === EQUALS) values++;
    }
    if (values > savedValues) throw tooLarge(lineAt(ascii, at), savedValues, "values");
  }
}
