import { GuffError } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import { parseTriple } from "../../../level/entity-keys.js";
import { Contents } from "../../../level/flags.js";
import type { Triple } from "../../formats/bsp.js";
import { dot, midpoint, subtract } from "../../formats/triples.js";
import { boundsOf } from "../polygon.js";
import type { SourceBrush, SourceEntity, SourceSide } from "../source.js";

export function isOriginBrush({ contents }: SourceBrush): boolean {
  return (contents & Contents.origin) !== 0;
}

/** Replaces origin brushes with an `origin` key, and makes the rest relative to that, so that it stays where it was drawn. */
export function centreOnOrigin(entity: SourceEntity, fileName: string): void {
  const markers = entity.brushes.filter(isOriginBrush);
  if (markers.length > 0) {
    const { min, max } = boundsOf(markers.flatMap((brush) => [brush.min, brush.max]));
    entity.keys.origin = midpoint(min, max).join(" ");
    entity.brushes = entity.brushes.filter((brush) => !isOriginBrush(brush));
  }
  if (entity.keys.origin === undefined) return;

  const origin = parseTriple(entity.keys.origin);
  if (entity.brushes.length + entity.patches.length > 0 && origin.some((value) => Math.abs(value) > LIMITS.mapExtent)) {
    throw new GuffError(
      "map-too-large",
      `${fileName}:${entity.line}: This entity's origin is beyond ${LIMITS.mapExtent} units.`,
    );
  }
  entity.brushes = entity.brushes.map((brush) => ({
    ...brush,
    min: subtract(brush.min, origin),
    max: subtract(brush.max, origin),
    sides: brush.sides.map((side) => moveSide(side, origin)),
  }));
  for (const patch of entity.patches) {
    patch.points = patch.points.map((value, index) => (index % 5 < 3 ? value - origin[index % 5] : value));
  }
  for (const mesh of entity.meshes) mesh.positions = mesh.positions.map((value, index) => value - origin[index % 3]);
}

function moveSide({ plane, polygon, material, textureRows }: SourceSide, origin: Triple): SourceSide {
  const moveRow = ([x, y, z, shift]: [...Triple, number]): [...Triple, number] => [
    x,
    y,
    z,
    shift + dot([x, y, z], origin),
  ];
  return {
    plane: { normal: plane.normal, distance: plane.distance - dot(plane.normal, origin) },
    polygon: polygon.map((corner) => subtract(corner, origin)),
    material,
    textureRows: [moveRow(textureRows[0]), moveRow(textureRows[1])],
  };
}
