import type { Warning } from "../../src/core/errors.js";
import type { Job } from "../../src/quake3/compiler/job.js";
import { runHere } from "../../src/quake3/compiler/run-here.js";
import type { Triple } from "../../src/quake3/formats/bsp.js";
import type { Files } from "../../src/toolkit/files/types.js";

/** A job that runs on this thread, and keeps its warnings. */
export function createJob(options: {
  files: Files;
  fileName?: string;
  draft?: boolean;
}): Job & { warnings: Warning[] } {
  const warnings: Warning[] = [];
  return {
    fileName: "test.map",
    draft: false,
    ...options,
    warnings,
    warn: (warning) => warnings.push(warning),
    run: async (task, shared, count) => runHere(task, shared, count),
  };
}

export interface Box {
  min: Triple;
  max: Triple;
  /** Without "textures/". */
  texture?: string;
  detail?: boolean;
}

/** A box, or a brush or patch as text. */
type Solid = Box | string;

export interface MapPlan {
  brushes: Solid[];
  world?: Record<string, string>;
  entities?: { brushes?: Solid[]; [key: string]: string | Solid[] | undefined }[];
}

const DETAIL = 0x8000000;

/** The text of a Quake III map. `room` in levels.ts gives six walls. */
export function mapText({ brushes, world, entities = [] }: MapPlan): string {
  const all = [{ classname: "worldspawn", ...world, brushes }, ...entities];
  return all.map(entityText).join("");
}

function entityText({ brushes = [], ...keys }: NonNullable<MapPlan["entities"]>[number]): string {
  const lines = Object.entries(keys).map(([key, value]) => `"${key}" "${value as string}"\n`);
  const solids = brushes.map((solid) => (typeof solid === "string" ? solid : boxText(solid)));
  return `{\n${lines.join("")}${solids.join("")}}\n`;
}

function boxText({ min, max, texture = "test/wall", detail }: Box): string {
  const face = (corner: Triple, first: number, second: number): string => {
    const points = [corner.with(first, corner[first] + 64), corner, corner.with(second, corner[second] + 64)];
    const spelt = points.map((point) => `( ${point.join(" ")} )`).join(" ");
    return `${spelt} ${texture} 0 0 0 0.5 0.5 ${detail ? DETAIL : 0} 0 0\n`;
  };
  const faces = [0, 1, 2].map(
    (axis) => face(min, (axis + 2) % 3, (axis + 1) % 3) + face(max, (axis + 1) % 3, (axis + 2) % 3),
  );
  return `{\n${faces.join("")}}\n`;
}
