import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { afterAll, describe, expect, test } from "vitest";
import { tessellatePatches } from "../../src/quake3/formats/patches.js";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import { listShaderFiles, loadShaders } from "../../src/quake3/formats/shader-library.js";
import { parseShaderScripts } from "../../src/quake3/formats/shader-script.js";
import { readShaderSpec } from "../../src/quake3/formats/read-shader-spec.js";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { inspectLevel, type LevelReport } from "../../src/node/inspect-level.js";
import { openFiles } from "../../src/node/open-files.js";
import { measureSeams } from "../quake3/formats/cracks.js";
import { openArenaFolder, referenceJson } from "../support/real-data.js";

interface Reference {
  maps: Record<string, LevelReport & { pk3: string; sha256: string }>;
  oddities: {
    scripts: { engineListingOrder: string[]; shaderNames: number; namesDefinedMoreThanOnce: number };
    names: { conflictingDuplicateDefinitions: Record<string, string[]> };
  };
}

const { maps, oddities } = referenceJson<Reference>("maps.json");
const files = await openFiles([openArenaFolder()]);
const shaders = await loadShaders(files);
afterAll(() => files.dispose());

const sorted = (items: readonly unknown[]) => items.map((item) => JSON.stringify(item)).sort();

test("the reference lists every map", () => {
  expect(files.list("maps", ".bsp")).toHaveLength(85);
  expect(Object.keys(maps)).toHaveLength(85);
});

describe.each(Object.entries(maps))("%s", (name, expected) => {
  const path = `maps/${name}.bsp`;

  test("has the counts, bounds, spawns and missing files of the reference", async () => {
    const report = await inspectLevel(files, path, shaders);
    expect(report.source).toContain(expected.pk3);
    for (const field of ["bytes", "counts", "visEmpty", "classnames"] as const) {
      expect(report[field], field).toEqual(expected[field]);
    }
    for (const end of ["min", "max"] as const) {
      expect(report.bounds[end]).toEqual(expected.bounds[end].map((value) => expect.closeTo(value, 2)));
    }
    for (const field of [
      "spawns",
      "unresolvedShaders",
      "unresolvedShadersOnDrawnFaces",
      "missingStageImages",
    ] as const) {
      expect(sorted(report[field]), field).toEqual(sorted(expected[field]));
    }
    expect(report.missingLightmaps).toEqual([]);
  });

  test("reads the same after it is written, and its patches have no cracks", async () => {
    const bytes = await files.read(path);
    expect(createHash("sha256").update(bytes).digest("hex")).toBe(expected.sha256);
    const bsp = readBsp(bytes, path);
    expect(isDeepStrictEqual(readBsp(writeBsp(bsp), path), bsp)).toBe(true);
    const cracks = measureSeams(bsp, tessellatePatches(bsp)).filter(({ gap }) => gap > 0.1);
    expect(cracks).toEqual([]);
  });
});

describe("shader scripts", () => {
  const { engineListingOrder, shaderNames, namesDefinedMoreThanOnce } = oddities.scripts;

  test("are listed by archive as the engine lists them", () => {
    const archives = (paths: string[]) => paths.map((path) => files.origins(path)[0]);
    expect(sorted(listShaderFiles(files))).toEqual(sorted(engineListingOrder));
    expect(archives(listShaderFiles(files))).toEqual(archives(engineListingOrder));
  });

  test("all parse, and each name has the definition that the engine's order gives", async () => {
    const winners = new Map<string, { file: string; line: number }>();
    for (const file of engineListingOrder) {
      const { scripts } = parseShaderScripts(await files.text(file), file);
      for (const { name, line } of scripts.toReversed()) winners.set(name, { file, line });
    }
    expect(shaders.warnings).toEqual([]);
    expect(winners.size).toBe(shaderNames);
    expect([...winners.keys()].filter((name) => shaders.definitions(name).length > 1)).toHaveLength(
      namesDefinedMoreThanOnce,
    );
    for (const [name, winner] of winners) expect(shaders.get(name), name).toMatchObject(winner);
  });

  test("are all understood, but for two slips and a film", async () => {
    const faults: string[] = [];
    for (const file of engineListingOrder) {
      for (const script of parseShaderScripts(await files.text(file), file).scripts) {
        expect(
          readShaderSpec(script, ({ message }) => faults.push(message)),
          script.name,
        ).toBeDefined();
      }
    }
    expect(faults).toEqual([
      expect.stringMatching(/akom_teleporter.shader:46: .* not "sin"/),
      expect.stringMatching(/akom_teleporter.shader:80: .* not "sin"/),
      expect.stringMatching(/hotmenu.shader:42: .* film/),
    ]);
  });

  test("that conflict resolve as the engine reported", () => {
    for (const conflict of Object.keys(oddities.names.conflictingDuplicateDefinitions)) {
      const [, name, file] = /^(\S+) \(engine uses (\S+);/.exec(conflict)!;
      expect(shaders.get(name)?.file, name).toBe(file);
    }
  });
});
