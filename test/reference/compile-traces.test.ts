import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { decodeText } from "../../src/core/text.js";
import { compileText } from "../../src/quake3/compiler/compile-map.js";
import { buildFaces } from "../../src/quake3/compiler/faces/build-faces.js";
import { readSource } from "../../src/quake3/compiler/source/read-source.js";
import { buildStructure } from "../../src/quake3/compiler/tree/build-structure.js";
import type { Bsp, Triple } from "../../src/quake3/formats/bsp.js";
import { Contents } from "../../src/level/flags.js";
import { readMap } from "../../src/quake3/formats/map/read-map.js";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { BspLevel } from "../../src/quake3/level/level.js";
import { loadLevel } from "../../src/quake3/level/load-level.js";
import { toWorld } from "../../src/level/map-units.js";
import type { Files } from "../../src/toolkit/files/types.js";
import { openFiles } from "../../src/node/open-files.js";
import { createJob } from "../support/compile.js";
import { openArenaFolder, referenceLines, sharedPath } from "../support/real-data.js";
import { endsAsReference, type ReferenceTrace, traceAsReference } from "../support/reference-traces.js";

interface ReferencePoint {
  point: Triple;
  leaf: number;
  cluster: number;
  contents: number;
}

interface Builds {
  name: string;
  leaks: boolean;
  shipped: BspLevel;
  draft: BspLevel;
  /** With the tree of a full build, but no PVS or light. */
  full: BspLevel;
}

const NAMES = ["ctf1", "ctf2", "ctf3", "dm1", "dm2", "dm3", "dm4", "dm5", "dm6", "dm7", "dm8", "dm9", "dm10"];
/** The shipped maps keep their hint brushes, which have only these bits. No trace or game rule reads them. */
const COMPILER_BITS = Contents.structural | Contents.translucent;

function asLoaded(bsp: Bsp, path: string): BspLevel {
  return new BspLevel({ bsp: readBsp(writeBsp(bsp), path), path });
}

async function build(files: Files, name: string): Promise<Builds> {
  const fileName = `sources/maps/${name}.map`;
  const text = decodeText(await files.read(fileName));
  const draft = await compileText(text, createJob({ files, fileName, draft: true }));
  const job = createJob({ files, fileName });
  const source = await readSource(readMap(text, fileName), job);
  const full = asLoaded(buildFaces(source, buildStructure(source, job)), name);
  const shipped = await loadLevel(files, name);
  return { name, leaks: draft.leak !== undefined, shipped, draft: asLoaded(draft.bsp, name), full };
}

function agrees(level: BspLevel, line: ReferenceTrace): boolean {
  const hit = traceAsReference(level, line);
  return !hit.allSolid && (line.hit === "patch" || !hit.startSolid) && endsAsReference(hit, line);
}

/** The contents and the box, which is the first six sides, of each of the world's brushes but hints. */
function brushBoxes({ bsp }: BspLevel): { contents: number; box: number[] }[] {
  const all = bsp.brushes.slice(0, bsp.models[0].brushCount).map(({ shader, firstSide }) => ({
    contents: bsp.shaders[shader].contents & ~COMPILER_BITS & ~Contents.detail,
    box: Array.from({ length: 6 }, (_, side) => bsp.planes[bsp.brushSides[(firstSide + side) * 2] * 4 + 3]),
  }));
  return all.filter(({ contents }) => contents !== 0);
}

function brushesOnlyIn(level: BspLevel, other: BspLevel): unknown[] {
  const others = brushBoxes(other);
  return brushBoxes(level).filter(({ contents, box }) =>
    others.every(
      (brush) => brush.contents !== contents || brush.box.some((part, at) => Math.abs(part - box[at]) > 0.5),
    ),
  );
}

describe("OpenArena's thirteen sources", () => {
  const all: Builds[] = [];

  beforeAll(async () => {
    using files = await openFiles([openArenaFolder()]);
    for (const name of NAMES) all.push(await build(files, `oacmp${name}`));
  });

  it("compile without a leak", () => {
    expect(all.filter(({ leaks }) => leaks).map(({ name }) => name)).toEqual([]);
  });

  it("have the brushes and the models of their shipped maps", () => {
    for (const { name, draft, shipped } of all) {
      expect([...brushesOnlyIn(draft, shipped), ...brushesOnlyIn(shipped, draft)], name).toEqual([]);
      expect(draft.bsp.models.length, name).toBe(shipped.bsp.models.length);
    }
  });

  it.each([
    { kind: "no patch", target: 0.97 },
    { kind: "a patch", target: 0.86 },
  ])("agree with the reference on traces that hit $kind", ({ kind, target }) => {
    const outcomes = all.flatMap(({ name, draft, shipped }) =>
      referenceLines<ReferenceTrace>(`traces/${name}.jsonl`)
        .filter((line) => !line.startSolid && (line.hit === "patch") === (kind === "a patch"))
        .map((line) => ({ ours: agrees(draft, line), theirs: agrees(shipped, line) })),
    );
    const ours = outcomes.filter((outcome) => outcome.ours).length;
    const theirs = outcomes.filter((outcome) => outcome.theirs).length;
    console.log(
      `Of ${outcomes.length} traces that hit ${kind}, ${ours} agree on our builds and ${theirs} on q3map2's.`,
    );
    expect(outcomes.length).toBeGreaterThan(300);
    expect(ours / outcomes.length).toBeGreaterThanOrEqual(target);
  });

  it.each(["draft", "full"] as const)("have the reference's contents and open places in a %s tree", (kind) => {
    for (const { name, shipped, [kind]: level } of all) {
      // Some shipped maps have stray clusters in the void, in which there is no face.
      const mainArea = shipped.areaAt(shipped.spawns[0].position);
      for (const { point, leaf, cluster, contents } of referenceLines<ReferencePoint>(`points/${name}.jsonl`)) {
        const place = `${name} at ${point.join(" ")}`;
        expect(level.contentsAt(toWorld(...point)) & ~COMPILER_BITS, place).toBe(contents & ~COMPILER_BITS);
        const { area, leafFaceCount } = shipped.bsp.leaves[leaf];
        const isStray = area !== mainArea && leafFaceCount === 0;
        expect(level.clusterAt(toWorld(...point)) >= 0, place).toBe(cluster >= 0 && !isStray);
      }
    }
  });

  // Our traces use an index of their own, but the engine's find brushes through the leaves.
  it.each(["draft", "full"] as const)("list a brush wherever a ray strikes one, in a %s tree", (kind) => {
    for (const { name, [kind]: level } of all) {
      for (const line of referenceLines<ReferenceTrace>(`traces/${name}.jsonl`)) {
        if (line.hit !== "brush" || line.startSolid || line.mask !== Contents.solid || line.borderline) continue;
        const stop = toWorld(...line.start).lerp(toWorld(...line.end), line.fraction);
        const within = stop.addScaledVector(toWorld(...line.normal), -0.2);
        const { startSolid } = level.traceRay(within, within, Contents.solid);
        expect((level.contentsAt(within) & Contents.solid) !== 0, `${name} from ${line.start.join(" ")}`).toBe(
          startSolid,
        );
      }
    }
  });
});

it.each(["valve220-quake1.map", "valve220-quake2.map"])("compiles TrenchBroom's %s", async (fileName) => {
  using files = await openFiles([{}]);
  const text = decodeText(readFileSync(sharedPath("samples", fileName)));
  const { bsp } = await compileText(text, createJob({ files, fileName, draft: true }));
  const level = asLoaded(bsp, fileName);
  expect(level.bsp.brushes.length).toBeGreaterThan(0);
  expect(level.bsp.faces.length).toBeGreaterThan(0);
  expect(level.bsp.leaves.some((leaf) => leaf.cluster >= 0 && leaf.leafFaceCount > 0)).toBe(true);
});
