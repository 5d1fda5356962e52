import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { openFiles } from "guff/node";
import type { LevelSource, SourceSide } from "../../src/quake3/compiler/source.js";
import { readSource } from "../../src/quake3/compiler/source/read-source.js";
import type { Bsp, Triple } from "../../src/quake3/formats/bsp.js";
import { readMap } from "../../src/quake3/formats/map/read-map.js";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import { dot } from "../../src/quake3/formats/triples.js";
import { createJob } from "../support/compile.js";
import { openArenaFolder, sharedPath } from "../support/real-data.js";

const NAMES = ["ctf1", "ctf2", "ctf3", ...Array.from({ length: 10 }, (_, index) => `dm${index + 1}`)];
/** Several maps were built with images of another resolution than those that are installed. */
const RESOLUTIONS = [1, 2, 0.5, 4, 0.25];

const files = await openFiles([openArenaFolder()]);
afterAll(() => files.dispose());

/** The offset keeps halves and eighths away from where rounding tips. */
const boxKey = (values: number[]): string => values.map((value) => Math.round(value + 0.01)).join();

function contentsShare({ entities }: LevelSource, bsp: Bsp): number {
  const shipped = new Set<string>();
  for (const { firstSide, shader } of bsp.brushes) {
    // A built brush's first six sides are its box.
    const distances = [0, 1, 2, 3, 4, 5].map((side) => bsp.planes[bsp.brushSides[(firstSide + side) * 2] * 4 + 3]);
    shipped.add(boxKey([...distances.map((far, side) => (side % 2 ? far : -far)), bsp.shaders[shader].contents]));
  }
  const brushes = entities.flatMap((entity) => entity.brushes);
  const same = brushes.filter(({ min, max, contents }) =>
    shipped.has(boxKey([min[0], max[0], min[1], max[1], min[2], max[2], contents])),
  );
  return same.length / brushes.length;
}

/**
 * Of the shipped world's faces that lie on one of our sides, the share whose texture is aligned as ours. Only the
 * world: q3map2 lets the texture of oacmpdm4's func_bobbing slip by its origin, where we keep it as the editor shows it.
 */
function alignedShare({ entities, materials }: LevelSource, bsp: Bsp): number {
  const { shaders, indices, vertices } = bsp;
  const faces = bsp.faces.slice(0, bsp.models[0].faceCount);
  const sides = new Map(materials.map(({ name }) => [name.toLowerCase(), [] as SourceSide[]]));
  for (const side of entities[0].brushes.flatMap((brush) => brush.sides)) {
    sides.get(materials[side.material].name.toLowerCase())?.push(side);
  }
  const verdicts = faces.flatMap(({ shader, firstVertex, firstIndex, indexCount }) => {
    if (indexCount < 3) return [];
    const corners = Array.from(indices.subarray(firstIndex, firstIndex + 3), (index) => firstVertex + index);
    const points = corners.map((corner) => [...vertices.positions.subarray(corner * 3, corner * 3 + 3)] as Triple);
    const candidates = (sides.get(shaders[shader].name.toLowerCase()) ?? []).filter(({ plane }) =>
      points.every((point) => Math.abs(dot(plane.normal, point) - plane.distance) < 0.1),
    );
    const fits = ([x, y, z, shift]: number[], axis: number, resolution: number): boolean =>
      points.every((point, index) => {
        const gap = (dot([x, y, z], point) + shift) * resolution - vertices.textureCoords[corners[index] * 2 + axis];
        return Math.abs(gap - Math.round(gap)) < 0.02;
      });
    const aligned = ({ textureRows }: SourceSide): boolean =>
      RESOLUTIONS.some((resolution) => textureRows.every((row, axis) => fits(row, axis, resolution)));
    return candidates.length > 0 ? [candidates.some(aligned)] : [];
  });
  return verdicts.filter(Boolean).length / verdicts.length;
}

test.each(NAMES)("oacmp%s reads as q3map2 read it", async (name) => {
  const job = createJob({ files });
  const source = await readSource(readMap(await files.text(`sources/maps/oacmp${name}.map`), name), job);
  const bsp = readBsp(await files.read(`maps/oacmp${name}.bsp`), name);
  expect(job.warnings.filter(({ code }) => !code.startsWith("missing-"))).toEqual([]);
  expect(source.entities[0].brushes).toHaveLength(bsp.models[0].brushCount);
  expect(contentsShare(source, bsp)).toBeGreaterThan(0.99);
  expect(alignedShare(source, bsp)).toBeGreaterThan(0.97);
});

test("TrenchBroom's two samples are read, with their origin brushes", async () => {
  const [quake1, quake2] = await Promise.all(
    ["valve220-quake1.map", "valve220-quake2.map"].map(async (name) => {
      const job = createJob({ files });
      const { entities } = await readSource(readMap(readFileSync(sharedPath("samples", name), "utf8"), name), job);
      expect(job.warnings.map(({ code }) => code)).toEqual(["missing-texture", "missing-texture"]);
      return entities.filter(({ keys }) => keys.classname === "func_door");
    }),
  );
  for (const doors of [quake1, quake2]) expect(doors).toMatchObject([{ keys: { origin: expect.any(String) } }]);
});
