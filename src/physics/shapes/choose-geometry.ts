/** Which geometry a body gets: that of its brushes, its box or its model. Servers and clients choose alike. */
import { Box3, Vector3 } from "three";
import { defineSystem, type Level, modelOf, readModelPoints } from "../../world/public.js";
import type { Body } from "../body-fields.js";
import { boxGeometry, brushGeometry, cached, capsuleGeometry, type Geometry } from "./geometry.js";
import { brushesOf, cornersOf, hullGeometry, isFlat, sphereGeometry } from "./geometry.js";

export interface Choice {
  readonly geometry: Geometry;
  /** Why it is not what was asked for. It follows the entity's name in a warning. */
  readonly problem?: string;
}

const STAND_IN = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(0.5, 0.5, 0.5));
const FITTED = { box: boxGeometry, sphere: sphereGeometry, capsule: capsuleGeometry };

/** By path: a model's hull, or why it has none. The broad phase asks for shapes before systems start, so no system holds it. */
const hullsOf = cached<Level, Map<string, Geometry | string>>(() => new Map());

/** Reads the models that bodies may take their shapes from. Clients run it too. */
export const modelHulls = defineSystem({
  name: "model hulls",
  async prepare(level, files, { definitions }) {
    const classes = new Set(definitions.map(({ name }) => name.toLowerCase()));
    const placed = level.entities.filter(({ classname = "" }) => classes.has(classname.toLowerCase()));
    const paths = new Set([...definitions.map(modelOf), ...placed.map(({ model }) => model?.trim())]);
    const read = async (path: string): Promise<Geometry | string> => {
      try {
        const points = await readModelPoints(files, path);
        return points.length > 0 ? hullGeometry(points) : "It has no triangles.";
      } catch (error) {
        // A download may work when the level is loaded again, and all players must get the same shape.
        if ((error as { code?: string }).code?.startsWith("download")) throw error;
        return (error as Error).message;
      }
    };
    const wanted = [...paths].filter((path): path is string => Boolean(path) && !path!.startsWith("*"));
    await Promise.all(wanted.map(async (path) => hullsOf(level).set(path, await read(path))));
  },
});

/** `box` is the one that the entity's definition declares. */
export function chooseGeometry(entity: Body, box: Box3 | undefined): Choice {
  const { shape } = entity.config;
  const source = sourceOf(entity, box);
  if (source.problem) return source;
  if (shape !== "auto" && shape !== "model") return { geometry: FITTED[shape](source.geometry.bounds) };
  return source;
}

function sourceOf(entity: Body, box: Box3 | undefined): Choice {
  const brushes = brushesOf(entity);
  if (brushes) {
    const geometry = brushGeometry(brushes);
    if (geometry.pieces.length > 0) return { geometry };
    const around = new Box3().setFromCenterAndSize(new Vector3(), brushes.bounds.getSize(new Vector3()));
    return boxInstead(around, "has no solid brush with any thickness");
  }
  if (box && entity.config.shape !== "model") return boxChoice(box);

  const path = modelOf(entity);
  if (path === undefined) return boxInstead(box, "has no box, brushes or model to take its shape from");
  const hull = hullsOf(entity.world.level).get(path) ?? "Name it in a definition's model, or place it in the map.";
  if (typeof hull === "string") return boxInstead(box, `has no hull of ${path}`, ` ${hull}`);
  return hullChoice(hull);
}

const boxChoice = cached((box: Box3): Choice => {
  return isFlat(cornersOf(box)) ? boxInstead(box, "has a flat box") : { geometry: boxGeometry(box) };
});

const hullChoice = cached((hull: Geometry): Choice => {
  return isFlat(hull.pieces[0].points) ? boxInstead(hull.bounds, "has a flat model") : { geometry: hull };
});

function boxInstead(box: Box3 | undefined, problem: string, detail = ""): Choice {
  const geometry = boxGeometry(box ?? STAND_IN);
  const size = [...geometry.bounds.getSize(new Vector3())].map((side) => Number(side.toFixed(2))).join(" by ");
  return { geometry, problem: `${problem}, so its body is a box of ${size} metres.${detail}` };
}
