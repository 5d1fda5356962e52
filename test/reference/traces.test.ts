import { beforeAll, describe, expect, it } from "vitest";
import type { Triple } from "../../src/quake3/formats/bsp.js";
import type { BspLevel } from "../../src/quake3/level/level.js";
import { loadLevel } from "../../src/quake3/level/load-level.js";
import { toWorld } from "../../src/level/map-units.js";
import { openFiles } from "../../src/node/open-files.js";
import { openArenaFolder, referenceLines, referenceMapNames } from "../support/real-data.js";
import { endsAsReference, type ReferenceTrace, traceAsReference } from "../support/reference-traces.js";

interface ReferencePoint {
  point: Triple;
  leaf: number;
  cluster: number;
  area: number;
  contents: number;
  visibleClusters: number | null;
}

/** The share of each kind of line that must agree. */
const TARGETS = {
  "traces on maps without patches": 0.999,
  "other traces that hit no patch": 0.98,
  "traces that hit a patch": 0.88,
  "spheres that hit no patch": 0.95,
  points: 0.999,
};
type Kind = keyof typeof TARGETS;

/** Compares flags, and how far apart the two ends are along the normal of the surface hit, in map units. */
function agrees(level: BspLevel, line: ReferenceTrace): boolean {
  const hit = traceAsReference(level, line);
  const onPatch = line.hit === "patch";
  if (hit.allSolid !== line.allSolid || (!onPatch && hit.startSolid !== line.startSolid)) return false;
  return endsAsReference(hit, line);
}

function pointAgrees(level: BspLevel, line: ReferencePoint): boolean {
  const point = toWorld(...line.point);
  const cluster = level.clusterAt(point);
  const clusters = Array.from({ length: level.bsp.visibility?.clusterCount ?? 0 }, (_, index) => index);
  const visible = clusters.filter((other) => level.canSee(cluster, other)).length;
  return (
    level.leafAt(point) === line.leaf &&
    cluster === line.cluster &&
    level.areaAt(point) === line.area &&
    level.contentsAt(point) === line.contents &&
    (line.visibleClusters === null || !level.bsp.visibility || visible === line.visibleClusters)
  );
}

describe("agreement with the reference engine", () => {
  const outcomes = new Map<Kind, boolean[]>();
  const record = (kind: Kind, agreed: boolean) => {
    if (!outcomes.has(kind)) outcomes.set(kind, []);
    outcomes.get(kind)!.push(agreed);
  };

  beforeAll(async () => {
    using files = await openFiles([openArenaFolder()]);
    for (const name of referenceMapNames()) {
      const level = await loadLevel(files, name);
      const brushKind = level.patches.size > 0 ? "other traces that hit no patch" : "traces on maps without patches";
      for (const line of referenceLines<ReferenceTrace>(`traces/${name}.jsonl`)) {
        if (!line.borderline) record(line.hit === "patch" ? "traces that hit a patch" : brushKind, agrees(level, line));
      }
      for (const line of referenceLines<ReferenceTrace>(`spheres/${name}.jsonl`)) {
        if (!line.borderline && line.hit !== "patch") record("spheres that hit no patch", agrees(level, line));
      }
      for (const line of referenceLines<ReferencePoint>(`points/${name}.jsonl`))
        record("points", pointAgrees(level, line));
    }
  });

  it.each(Object.keys(TARGETS) as Kind[])("holds for %s", (kind) => {
    const all = outcomes.get(kind) ?? [];
    const agreed = all.filter(Boolean).length;
    console.log(`${kind}: ${agreed} of ${all.length}, ${((100 * agreed) / all.length).toFixed(2)}%`);
    expect(all.length).toBeGreaterThan(1000);
    expect(agreed / all.length).toBeGreaterThanOrEqual(TARGETS[kind]);
  });
});
