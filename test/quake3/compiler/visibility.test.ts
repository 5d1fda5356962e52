import { describe, expect, it } from "vitest";
import { Random } from "../../../src/core/random.js";
import type { Job } from "../../../src/quake3/compiler/job.js";
import { readSource } from "../../../src/quake3/compiler/source/read-source.js";
import { buildStructure } from "../../../src/quake3/compiler/tree/build-structure.js";
import { buildVisibility } from "../../../src/quake3/compiler/vis/build-visibility.js";
import type { Triple } from "../../../src/quake3/formats/bsp.js";
import { readMap } from "../../../src/quake3/formats/map/read-map.js";
import type { BspLevel } from "../../../src/quake3/level/level.js";
import { toWorld } from "../../../src/level/map-units.js";
import { openFiles } from "../../../src/node/open-files.js";
import { type Box, createJob, mapText } from "../../support/compile.js";
import { room } from "../../support/levels.js";
import { compileUnlit, findHiddenPairs } from "../../support/visibility.js";

const files = await openFiles([]);

/** A hall, 1024 by 512 by 256, with things in it. */
function hall(brushes: (Box | string)[]): string {
  const walls = room([0, 0, 0], [1024, 512, 256], "test/wall") as Box[];
  return mapText({ brushes: [...walls, ...brushes], entities: [{ classname: "info_player_start", origin: "8 8 32" }] });
}

/** Three walls across the hall, each with a gap 64 wide that starts at the given Y. */
function screens(gaps: number[], detail = false): string {
  return hall(
    gaps.flatMap((gap, index): Box[] => {
      const x = 256 * (index + 1);
      return [
        { min: [x, 0, 0], max: [x + 16, gap, 256], detail },
        { min: [x, gap + 64, 0], max: [x + 16, 512, 256], detail },
      ];
    }),
  );
}

/** The hall full of slabs at any angle, whose portals are of every shape. */
function rubble(seed: number): string {
  const random = new Random(seed);
  const between = (least: number, most: number): number => random.integer(least, most);
  const slab = (): string => {
    const corner = [between(160, 960), between(-64, 448), between(-96, 32)];
    const edges = [
      [between(24, 48), between(-8, 8), between(-8, 8)],
      [between(-64, 64), between(160, 256), between(-48, 48)],
      [between(-64, 64), between(-48, 48), between(224, 384)],
    ];
    const point = (...steps: number[]): string =>
      `( ${corner.map((value, axis) => steps.reduce((sum, edge) => sum + edges[edge][axis], value)).join(" ")} )`;
    const faces = [0, 1, 2].flatMap((edge) => {
      const [next, last] = [(edge + 1) % 3, (edge + 2) % 3];
      return [point(last) + point() + point(next), point(edge, next) + point(edge) + point(edge, last)];
    });
    return `{\n${faces.map((face) => `${face.replaceAll(")(", ") (")} test/wall 0 0 0 1 1 0 0 0\n`).join("")}}\n`;
  };
  return hall(Array.from({ length: 10 }, slab));
}

const compile = (text: string): Promise<BspLevel> => compileUnlit(text, createJob({ files }));

async function structureOf(text: string) {
  const job = createJob({ files });
  return buildStructure(await readSource(readMap(text, job.fileName), job), job);
}

function sees(level: BspLevel, from: Triple, to: Triple): boolean {
  return level.canSee(level.clusterAt(toWorld(...from)), level.clusterAt(toWorld(...to)));
}

function countBits(bytes: Uint8Array): number {
  return bytes.reduce((count, byte) => count + byte.toString(2).replaceAll("0", "").length, 0);
}

describe("visibility", () => {
  it.each([
    { what: "sees through gaps in a row", gaps: [224, 224, 224], detail: false, visible: true },
    { what: "sees through gaps on a slant", gaps: [64, 224, 384], detail: false, visible: true },
    { what: "does not see through a zigzag", gaps: [32, 416, 32], detail: false, visible: false },
    { what: "is not stopped by detail", gaps: [32, 416, 32], detail: true, visible: true },
  ])("$what", async ({ gaps, detail, visible }) => {
    const level = await compile(screens(gaps, detail));
    expect(sees(level, [200, 56, 64], [840, 456, 64])).toBe(visible);
    expect(findHiddenPairs(level, 20_000)).toEqual([]);
  });

  it.each([1, 2, 3])("hides none of 100,000 clear lines in rubble %i, though it hides much", async (seed) => {
    const level = await compile(rubble(seed));
    const { rows, clusterCount } = level.bsp.visibility!;
    expect(clusterCount).toBeGreaterThan(30);
    expect(countBits(rows)).toBeLessThan(0.9 * clusterCount ** 2);
    expect(findHiddenPairs(level, 100_000)).toEqual([]);
  });

  it("would be caught hiding a clear line", async () => {
    const level = await compile(screens([224, 224, 224]));
    const { rows, rowBytes } = level.bsp.visibility!;
    rows.fill(0, 0, rowBytes);
    expect(findHiddenPairs(level, 20_000)).not.toEqual([]);
  });

  it("gives an empty room one padded row, in which it sees itself", async () => {
    const { bsp } = await compile(hall([]));
    expect(bsp.visibility).toEqual({ clusterCount: 1, rowBytes: 8, rows: Uint8Array.of(1, 0, 0, 0, 0, 0, 0, 0) });
  });

  it("gives the same bytes however the pieces are shared out", async () => {
    const structure = await structureOf(rubble(1));
    const scattered: Job = {
      ...createJob({ files }),
      async run(task, shared, count) {
        const threads = [0, 1, 2].map(() => task.prepare(structuredClone(shared)));
        return Array.from({ length: count }, (_, index) => threads[index % 3](count - 1 - index)).toReversed();
      },
    };
    expect(await buildVisibility(structure, scattered)).toEqual(await buildVisibility(structure, createJob({ files })));
  });

  it("hides less, and never more, when it runs out of steps", async () => {
    const structure = await structureOf(rubble(1));
    const { rows } = (await buildVisibility(structure, createJob({ files })))!;
    const hurried = (await buildVisibility(structure, createJob({ files }), structure.clusterCount * 500))!;
    expect(countBits(hurried.rows)).toBeGreaterThan(countBits(rows));
    expect(rows.filter((byte, index) => byte & ~hurried.rows[index])).toHaveLength(0);
  });

  it("warns of a level with too many clusters, and gives it no PVS", async () => {
    const job = createJob({ files });
    expect(await buildVisibility({ ...(await structureOf(hall([]))), clusterCount: 40_000 }, job)).toBeNull();
    expect(job.warnings.map(({ code }) => code)).toEqual(["too-many-clusters"]);
  });
});
