import { GuffError } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import type { MapEntity, MapFile } from "./map-file.js";
import { readBrush, readPatch } from "./read-solids.js";
import { Scanner } from "./scanner.js";

/** How files that get mistaken for a `.map` begin. */
const FOREIGN_FILES: readonly (readonly [RegExp, string])[] = [
  [/^[IRVF]BSP/, "a compiled level"],
  [/^PK[^\w\s]/, "a zip archive"],
  [/^\s*<(?!<)/, "an HTML or XML page"],
  [/^\s*Version \d/, "a Doom 3 or Quake 4 map"],
  [/^\s*iwmap/, "a Call of Duty map"],
  [/^\s*(versioninfo|world)\s*\{/, "a Hammer VMF file"],
  [/^\s*\{\s*"\w+"\s*:/, "JSON, such as a JavaScript source map"],
  [/\0/, "binary data"],
];
const OPENING_LENGTH = 256;
/** Faces take ten times their text in memory, so a longer map is held against the limits before any is kept. */
const LONGEST_UNCHECKED = 8_000_000;

/** Reads a `.map` in any of the Quake dialects, which may be mixed. Errors begin with `file:line`. */
export function readMap(text: string, fileName: string): MapFile {
  const foreign = FOREIGN_FILES.find(([opening]) => opening.test(text.slice(0, OPENING_LENGTH)));
  if (foreign) throw new GuffError("not-a-map", `${fileName} is ${foreign[1]}, not a Quake .map file.`);

  if (text.length > LONGEST_UNCHECKED) readEntities(new Scanner(text, fileName), { onlyCounts: true });
  const entities = readEntities(new Scanner(text, fileName), { onlyCounts: false });
  if (entities.length === 0) throw new GuffError("not-a-map", `${fileName} is empty: it has no entities.`);
  const game = /^\s*\/\/ *Game:(.*)/i.exec(text.slice(0, OPENING_LENGTH))?.[1].trim();
  return { game, entities };
}

interface Totals {
  brushes: number;
  controlPoints: number;
  readonly onlyCounts: boolean;
}

function readEntities(scanner: Scanner, { onlyCounts }: { onlyCounts: boolean }): MapEntity[] {
  const entities: MapEntity[] = [];
  const totals: Totals = { brushes: 0, controlPoints: 0, onlyCounts };
  for (let count = 0; scanner.peek() !== ""; count++) {
    if (count === LIMITS.entities) throw tooMany(scanner, LIMITS.entities, "entities");
    const entity = readEntity(scanner, totals);
    if (!onlyCounts) entities.push(entity);
  }
  return entities;
}

function readEntity(scanner: Scanner, totals: Totals): MapEntity {
  scanner.expect("{", "to open an entity");
  const keys = Object.create(null) as MapEntity["keys"];
  const entity: MapEntity = { line: scanner.line, keys, brushes: [], patches: [] };
  while (!scanner.accept("}")) {
    if (scanner.peek() === '"') readKey(scanner, entity);
    else if (scanner.accept("{")) readSolid(scanner, entity, totals);
    else throw scanner.unexpected(`a key, a brush or the "}" that closes the entity of line ${entity.line}`);
  }
  return entity;
}

function readKey(scanner: Scanner, entity: MapEntity): void {
  const { line } = scanner;
  const key = scanner.quoted();
  if (scanner.peek() !== '"' || scanner.line !== line) {
    throw scanner.error(`The key ${JSON.stringify(key.slice(0, 64))} has no value in quotes`, "bad-map", line);
  }
  entity.keys[key.toLowerCase()] = scanner.quoted();
}

function readSolid(scanner: Scanner, entity: MapEntity, totals: Totals): void {
  const { line } = scanner;
  const first = scanner.peek();
  if (first === '"') throw scanner.error(`The entity of line ${entity.line} lacks its "}"`, "bad-map", line);
  if (first === "(" || first === "}") {
    entity.brushes.push(readBrush(scanner, line, "plain"));
    totals.brushes++;
  } else {
    readNamedSolid(scanner, entity, line, totals);
  }
  if (totals.onlyCounts) entity.brushes.pop();
  if (totals.brushes > LIMITS.mapBrushes) throw tooMany(scanner, LIMITS.mapBrushes, "brushes");
  if (totals.controlPoints > LIMITS.patchControlPoints) {
    throw tooMany(scanner, LIMITS.patchControlPoints, "control points in its patches");
  }
}

function readNamedSolid(scanner: Scanner, entity: MapEntity, line: number, totals: Totals): void {
  if (!/[a-z]/i.test(scanner.peek())) throw scanner.unexpected("a face, brushDef or patchDef2");
  const word = scanner.word().slice(0, 64);
  const kind = word.toLowerCase();
  if (kind !== "brushdef" && kind !== "patchdef2") {
    throw scanner.error(`Expected a face, brushDef or patchDef2, but found ${JSON.stringify(word)}`);
  }
  scanner.expect("{", `after ${word}`);
  if (kind === "brushdef") {
    entity.brushes.push(readBrush(scanner, line, "primitive"));
    totals.brushes++;
  } else {
    const patch = readPatch(scanner, line);
    entity.patches.push(patch);
    totals.controlPoints += patch.width * patch.height;
  }
  scanner.expect("}", `to close the ${word} of line ${line}`);
}

function tooMany(scanner: Scanner, limit: number, what: string): GuffError {
  return scanner.error(`The map has more than ${limit} ${what}`, "map-too-large");
}
