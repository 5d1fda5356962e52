import type { Bounds, BspFog, Triple } from "../../formats/bsp.js";
import { Contents } from "../../../level/flags.js";
import { add, dot, tripleFrom } from "../../formats/triples.js";
import type { Plane } from "../plane.js";
import { polygonArea } from "../polygon.js";
import type { LevelSource, SourceSide } from "../source.js";
import type { Structure } from "../structure.js";
import { boxesMeet } from "./box-index.js";
import { carve, FLUSH, flushness, type Region, type Volume } from "./region.js";
import type { VisibleSides } from "./visible-sides.js";

/** The world's fog brushes, and which faces are in them. */
export class Fogs {
  readonly records: BspFog[] = [];
  readonly #volumes: (Volume & { sides: SourceSide[] })[] = [];
  /** By the index of its brush in the source. */
  readonly #numbers = new Map<number, number>();

  constructor({ entities, materials }: LevelSource, structure: Structure, visible: VisibleSides) {
    for (const [index, { min, max, sides, contents, material }] of entities[0].brushes.entries()) {
      const brush = structure.brushIndices[0][index];
      if ((contents & Contents.fog) === 0 || brush < 0) continue;
      const openAreas = sides.map((side) =>
        visible
          .regionsOf(index, side)
          .flat()
          .reduce((area, { polygon }) => area + polygonArea(polygon), 0),
      );
      // The format has room for one surface, through which the fog is seen from outside.
      const largest = Math.max(...openAreas);
      const visibleSide = largest > 0 ? findSide(structure, brush, sides[openAreas.indexOf(largest)].plane) : -1;
      this.#numbers.set(index, this.records.length);
      this.records.push({ shader: materials[material].name, brush, visibleSide });
      this.#volumes.push({ min, max, sides, planes: sides.map(({ plane }) => plane) });
    }
  }

  /** The fog that one of the world's brushes is, if any. */
  numberOf(brush: number): number | undefined {
    return this.#numbers.get(brush);
  }

  /** Cuts a region of one of the world's sides where it enters fog. */
  divide(whole: Region, side: SourceSide, bounds: Bounds): { region: Region; fog: number }[] {
    const fogged = [];
    let clear = [whole];
    for (const [fog, volume] of this.#volumes.entries()) {
      if (!boxesMeet(volume, bounds, FLUSH)) continue;
      const facings = volume.planes.map((plane) => flushness(side.polygon, side.plane.normal, plane));
      // A floor that is level with the top of the fog looks away from it.
      if (facings.includes(1) && !volume.sides.includes(side)) continue;
      const planes = volume.planes.filter((_, index) => facings[index] === 0);
      const parts = clear.map((region) => carve(region, { ...volume, planes }));
      fogged.push(...parts.filter(({ inside }) => inside.length > 0).map(({ inside }) => ({ region: inside, fog })));
      clear = parts.flatMap(({ outside }) => outside);
    }
    return [...fogged, ...clear.map((region) => ({ region, fog: -1 }))];
  }

  /** The fog that something which cannot be cut reaches into, or -1. */
  around({ min, max }: Bounds, origin: Triple): number {
    const bounds = { min: add(min, origin), max: add(max, origin) };
    return this.#volumes.findIndex((volume) => boxesMeet(volume, bounds, -FLUSH));
  }
}

/** Which of a finished brush's sides is on a plane. They are not in the map's order. */
function findSide({ bsp }: Structure, brush: number, { normal }: Plane): number {
  const { firstSide, sideCount } = bsp.brushes[brush];
  const cosines = Array.from({ length: sideCount }, (_, side) => {
    const at = bsp.brushSides[(firstSide + side) * 2] * 4;
    return dot(normal, tripleFrom(bsp.planes, at));
  });
  return cosines.indexOf(Math.max(...cosines));
}
