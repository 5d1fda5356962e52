import { LIMITS } from "../../../core/limits.js";
import type { Triple } from "../bsp.js";
import type { MapBrush, MapFace, MapPatch, TextureProjection } from "./map-file.js";
import type { Scanner } from "./scanner.js";

type Dialect = "plain" | "primitive";

const IN_PROJECTION = "in the texture's alignment";
const NUMBER_START = /[-+.\d]/;

/** Reads faces up to and including the "}" after them. */
export function readBrush(scanner: Scanner, line: number, dialect: Dialect): MapBrush {
  const faces: MapFace[] = [];
  while (!scanner.accept("}")) {
    if (scanner.peek() !== "(") throw scanner.unexpected(`a face or the "}" that closes the brush of line ${line}`);
    if (faces.length === LIMITS.brushSides) {
      throw scanner.error(`This brush has more than ${LIMITS.brushSides} sides`, "map-too-large", line);
    }
    faces.push(readFace(scanner, dialect));
  }
  return { line, faces };
}

/** Reads what is inside `patchDef2 {`, and its "}". */
export function readPatch(scanner: Scanner, line: number): MapPatch {
  const texture = scanner.name();
  scanner.expect("(", "before the patch's size");
  const width = readPatchSide(scanner);
  const height = readPatchSide(scanner);
  while (!scanner.accept(")")) scanner.number('or ")" after the size of the patch');

  const points = new Float64Array(width * height * 5);
  scanner.expect("(", "before the patch's points");
  // Each line of the file is a column of the patch.
  for (let column = 0; column < width; column++) {
    scanner.expect("(", `to open row ${column + 1} of the patch's ${width}`);
    for (let row = 0; row < height; row++) {
      scanner.expect("(", `to open point ${row + 1} of the row's ${height}`);
      const first = (row * width + column) * 5;
      for (let part = 0; part < 5; part++) points[first + part] = scanner.number("in a patch's point");
      scanner.expect(")", "after the five numbers of a patch's point");
    }
    scanner.expect(")", `after the row's ${height} points`);
  }
  scanner.expect(")", `after the patch's ${width} rows`);
  scanner.expect("}", `to close the patch of line ${line}`);
  return { line, texture, width, height, points };
}

function readPatchSide(scanner: Scanner): number {
  const side = scanner.number("for the patch's size");
  if (side > LIMITS.patchSide) {
    throw scanner.error(`This patch has more than ${LIMITS.patchSide} points along a side`, "map-too-large");
  }
  if (side < 3 || side % 2 !== 1) throw scanner.error(`A patch's size must be odd and at least 3, not ${side}`);
  return side;
}

function readFace(scanner: Scanner, dialect: Dialect): MapFace {
  const { line } = scanner;
  const points: MapFace["points"] = [readPoint(scanner), readPoint(scanner), readPoint(scanner)];
  const matrix = dialect === "primitive" ? readMatrix(scanner) : undefined;
  const texture = scanner.name();
  const projection = matrix ?? readProjection(scanner, line);
  const face = { points, texture, projection, contents: 0, surfaceFlags: 0, value: 0 };

  // Hexen II has one number here, which means nothing.
  if (!NUMBER_START.test(scanner.peek())) return face;
  const contents = scanner.number("for the face's contents");
  if (!NUMBER_START.test(scanner.peek())) return face;
  face.contents = contents | 0;
  face.surfaceFlags = scanner.number("for the face's flags") | 0;
  face.value = numberOnFace(scanner, line, "for the face's value");
  return face;
}

function readPoint(scanner: Scanner): Triple {
  scanner.expect("(", "to open one of a face's three points");
  const point = readTriple(scanner, "in a point");
  scanner.expect(")", "after a point's three numbers");
  return point;
}

function readTriple(scanner: Scanner, purpose: string): Triple {
  return [scanner.number(purpose), scanner.number(purpose), scanner.number(purpose)];
}

function readMatrix(scanner: Scanner): TextureProjection {
  scanner.expect("(", "to open the texture's matrix");
  const rows: [Triple, Triple] = [readPoint(scanner), readPoint(scanner)];
  scanner.expect(")", "to close the texture's matrix");
  return { kind: "primitive", rows };
}

function readProjection(scanner: Scanner, line: number): TextureProjection {
  const next = (): number => numberOnFace(scanner, line, IN_PROJECTION);
  if (scanner.peek() !== "[") {
    return { kind: "standard", shift: [next(), next()], rotation: next(), scale: [next(), next()] };
  }
  const s = readAxis(scanner);
  const t = readAxis(scanner);
  // The axes already hold this rotation.
  next();
  return { kind: "valve", axes: [s.axis, t.axis], shift: [s.shift, t.shift], scale: [next(), next()] };
}

function readAxis(scanner: Scanner): { axis: Triple; shift: number } {
  scanner.expect("[", "to open a texture axis");
  const axis = readTriple(scanner, IN_PROJECTION);
  const shift = scanner.number(IN_PROJECTION);
  scanner.expect("]", "after a texture axis's four numbers");
  return { axis, shift };
}

/** A face that stops short is blamed on its own line, not on the next. */
function numberOnFace(scanner: Scanner, line: number, purpose: string): number {
  const first = scanner.peek();
  if (first === "(" || first === "}") throw scanner.error(`This face lacks a number ${purpose}`, "bad-map", line);
  return scanner.number(purpose);
}
