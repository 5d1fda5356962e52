import type { JSONScanner } from "jsonc-parser";
import { LIMITS } from "../../../core/limits.js";
import { tooLarge } from "../refusals.js";
import { lineAt } from "./text.js";

/** Counts without building anything: the values of a file past a limit would not fit in memory. */
export function checkJsonCounts(text: string, scanner: JSONScanner, isGraph: boolean): void {
  if (text.length <= LIMITS.savedComponents) return;
  let [depth, values, components] = [0, 0, 0];
  let section = "";
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const at = scanner.getTokenOffset();
    const first = text[at];
    if (first === "}" || first === "]") depth--;
    // What came before a colon was a key, and no value.
    else if (first === ":") values--;
    else if (first !== ",") values++;
    if (values > LIMITS.savedValues) throw tooLarge(lineAt(text, at), LIMITS.savedValues, "values");

    if (isGraph && depth === 1 && first === '"') section = scanner.getTokenValue();
    if (first !== "{" && first !== "[") continue;
    if (depth === 2 && section === "components" && ++components > LIMITS.savedComponents) {
      throw tooLarge(lineAt(text, at), LIMITS.savedComponents, "components");
    }
    depth++;
  }
}
