/**
 * Builds the navigation mesh of one level for one body. The same input gives the same mesh in every JavaScript engine.
 *
 * `features.ts` reads the map's doors, lifts, pads and hazards. `volumes.ts` grows every solid by the body, `floors.ts`
 * samples those on a grid, and `polygons.ts` has navcat outline the result. `links.ts` then joins what walking does not,
 * with moves that the real walker tries in a `Course`.
 */
import type { Level } from "../../world/public.js";
import type { WalkingBody } from "../body.js";
import { Mesh, type MeshData } from "../mesh.js";
import { Course } from "./course.js";
import { findFloors } from "./floors.js";
import { findLinks } from "./links.js";
import { makePolygons } from "./polygons.js";

/** It yields fractions of the work, so that its caller can show progress and let other work in. */
export function* buildMesh(level: Level, body: WalkingBody): Generator<number, MeshData> {
  const course = new Course(level, body);
  const floors = yield* share(findFloors(course), 0, 0.25);
  const polygons = yield* share(makePolygons(floors), 0.25, 0.45);
  const mesh = new Mesh({ ...polygons, links: [] });
  yield* share(findLinks(course, mesh), 0.45, 1);
  return { ...polygons, links: mesh.links };
}

function* share<Result>(work: Generator<number, Result>, from: number, to: number): Generator<number, Result> {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    yield from + (to - from) * step.value;
  }
}
