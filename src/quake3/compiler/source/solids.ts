import { LIMITS } from "../../../core/limits.js";
import { Contents, FLUIDS, Surface } from "../../../level/flags.js";
import type { MapBrush, MapEntity, MapFace, MapPatch } from "../../formats/map/map-file.js";
import type { Job } from "../job.js";
import type { Recall } from "../recall.js";
import type { Material, SourceBrush, SourcePatch, SourceSide } from "../source.js";
import { type FoundShape, shapeOfFaces } from "./brush-shape.js";
import { isQuake3Map } from "./dialect.js";
import type { Materials } from "./materials.js";
import { quake2Parms } from "./surface-parms.js";
import { textureRows } from "./texture-rows.js";
import { fullName, type Texture } from "./textures.js";

const PASSABLE = ["nonsolid", "trans"];
const VOLUMES = Contents.origin | Contents.areaPortal | FLUIDS;

/** Turns a map's brushes and patches into the compiler's. */
export class SolidReader {
  readonly #materials: Materials;
  readonly #job: Job;
  readonly #shapes: Recall<FoundShape> | undefined;
  /** By the name on the face. `material` is the texture's own, once a face has used it. */
  readonly #textures = new Map<string, { texture: Texture; material?: number }>();
  /** Quake III's editors leave stale numbers on faces, so only the detail flag counts in a map of theirs. */
  #isQuake3 = false;

  constructor(materials: Materials, job: Job, shapes?: Recall<FoundShape>) {
    this.#materials = materials;
    this.#job = job;
    this.#shapes = shapes;
    shapes?.begin();
  }

  /** Looks up the textures, which must be done before any solid is read. */
  async prepare(entities: readonly MapEntity[]): Promise<void> {
    this.#isQuake3 ||= isQuake3Map(entities);
    const firstLines = new Map<string, number>();
    const note = (name: string, line: number): void => {
      if (!firstLines.has(name)) firstLines.set(name, line);
    };
    for (const { brushes, patches } of entities) {
      for (const { faces, line } of brushes) {
        for (const face of faces) note(face.texture, line);
      }
      for (const { texture, line } of patches) note(texture, line);
    }
    for (const [name, line] of firstLines) {
      this.#textures.set(name, { texture: await this.#materials.texture(fullName(name), line) });
    }
  }

  brush({ line, faces }: MapBrush, entity: { detail: boolean; passable: boolean }): SourceBrush | undefined {
    const { shape, hasPointsInLine } = shapeOfFaces(faces, this.#shapes);
    const flat = hasPointsInLine ? "a face's three points are in a line" : undefined;
    if ("fault" in shape) {
      this.#warn("degenerate-brush", line, `This brush is skipped: ${flat ?? shape.fault}`);
      return undefined;
    }
    if (flat || shape.repeats > 0) {
      this.#warn("mended-brush", line, `A face of this brush is left out: ${flat ?? "it repeats another's plane"}`);
    }

    const sides = shape.sides.map(({ index, plane, polygon }): SourceSide => {
      const face = faces[index];
      const { texture } = this.#entry(face.texture);
      const rows = textureRows(face.projection, plane.normal, texture.size);
      const material = entity.passable
        ? this.#materials.indexOf(texture, PASSABLE)
        : this.#materialOf(face.texture, face);
      return { plane, polygon, material, textureRows: rows };
    });
    const { list } = this.#materials;
    // The first side decides in the shipped maps. But water or a hint needs only one side, wherever the editor puts it.
    const { material } =
      sides.find((side) => fillsBrush(list[side.material])) ??
      sides.find((side) => !onlyHidesFace(list[side.material])) ??
      sides[0];
    const { contents } = list[material];
    const marked = entity.detail || faces.some((face) => face.contents & Contents.detail);
    const isDetail = marked || sides.some((side) => list[side.material].contents & Contents.detail);
    const detail = isDetail && (contents & Contents.structural) === 0;
    return { line, min: shape.min, max: shape.max, material, contents, detail, sides };
  }

  patch({ line, texture, width, height, points }: MapPatch, moreParms?: readonly string[]): SourcePatch | undefined {
    if (points.some((value) => Math.abs(value) > LIMITS.mapExtent)) {
      this.#warn("degenerate-patch", line, `This patch is skipped: it reaches beyond ${LIMITS.mapExtent} units`);
      return undefined;
    }
    const material = moreParms
      ? this.#materials.indexOf(this.#entry(texture).texture, moreParms)
      : this.#materialOf(texture);
    return { line, material, width, height, points };
  }

  #materialOf(name: string, face?: MapFace): number {
    const entry = this.#entry(name);
    const hasNumbers = face !== undefined && ((face.contents & ~Contents.detail) | face.surfaceFlags) !== 0;
    if (hasNumbers && !this.#isQuake3 && !entry.texture.script) {
      return this.#materials.indexOf(entry.texture, quake2Parms(face));
    }
    return (entry.material ??= this.#materials.indexOf(entry.texture));
  }

  #entry(name: string): { texture: Texture; material?: number } {
    const entry = this.#textures.get(name);
    if (!entry) throw new Error(`The texture ${name} was not prepared.`);
    return entry;
  }

  #warn(code: string, line: number, cause: string): void {
    this.#job.warn({ code, message: `${this.#job.fileName}:${line}: ${cause}.` });
  }
}

function fillsBrush({ contents, surfaceFlags }: Material): boolean {
  return (contents & VOLUMES) !== 0 || (surfaceFlags & Surface.hint) !== 0;
}

/** A `common/skip` on the unseen face of a floor must not take the floor away. */
function onlyHidesFace({ surfaceFlags, script }: Material): boolean {
  return !script && (surfaceFlags & Surface.skip) !== 0;
}
