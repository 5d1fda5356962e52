import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { GuffError } from "../core/errors.js";

/** The same place, whether this runs from src/ or from dist/. */
const FOLDER = fileURLToPath(new URL("../../dist/levels", import.meta.url));

/** The level that is offered when there is no other, `maps/courtyard.bsp`, and all the files that it needs. */
export function builtInFiles(): Record<string, Uint8Array> {
  if (!existsSync(FOLDER)) {
    throw new GuffError("level-missing", `The built-in level is missing from ${FOLDER}. Run "npm run build".`);
  }
  const names = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).sort();
  const paths = names.filter((name) => statSync(join(FOLDER, name)).isFile());
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll(sep, "/"), new Uint8Array(readFileSync(join(FOLDER, path)))]),
  );
}
