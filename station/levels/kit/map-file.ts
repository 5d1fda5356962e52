import { type Brush, writeBrush } from "./brushes.js";
import { type Patch, writePatch } from "./patches.js";
import { type Room, shell } from "./rooms.js";
import { type Point, written } from "./space.js";

type Shape = Brush | Patch;
export type Keys = Record<string, string | number | Point>;

/** A level in the making. `toString` gives its `.map`, as TrenchBroom would save it. */
export class MapFile {
  readonly #worldKeys: Keys;
  readonly #worldShapes: string[];
  readonly #entities: string[] = [];

  constructor(keys: Keys, rooms: readonly Room[]) {
    this.#worldKeys = { classname: "worldspawn", mapversion: 220, ...keys };
    this.#worldShapes = shell(rooms).map((brush) => writeShape(brush, false));
  }

  /** Adds detail: all that does not seal the level. */
  add(...shapes: Shape[]): void {
    this.#worldShapes.push(...shapes.map((shape) => writeShape(shape, true)));
  }

  entity(classname: string, keys: Keys, ...shapes: Shape[]): void {
    const texts = shapes.map((shape) => writeShape(shape, false));
    this.#entities.push(writeEntity({ classname, ...keys }, texts));
  }

  light(origin: Point, strength: number, color: Point, keys: Keys = {}): void {
    this.entity("light", { origin, light: strength, _color: color, ...keys });
  }

  toString(): string {
    const entities = [writeEntity(this.#worldKeys, this.#worldShapes), ...this.#entities];
    return ["// Game: station", "// Format: Quake3 (Valve)", ...numbered("entity", entities), ""].join("\n");
  }
}

const numbered = (kind: string, texts: string[]) => texts.map((text, index) => `// ${kind} ${index}\n${text}`);
const writeShape = (shape: Shape, detail: boolean) => ("rows" in shape ? writePatch(shape) : writeBrush(shape, detail));

function writeEntity(keys: Keys, shapes: string[]): string {
  const lines = Object.entries(keys).map(([key, value]) => {
    return `"${key}" "${typeof value === "object" ? written(value) : value}"`;
  });
  return ["{", ...lines, ...numbered("brush", shapes), "}"].join("\n");
}
