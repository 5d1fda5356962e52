import type { BspVisibility } from "../../formats/bsp.js";
import type { Job } from "../job.js";
import type { Structure } from "../structure.js";
import { flattenTree, listOpenings } from "./openings.js";
import { FLOOD_SIGHT } from "./tasks.js";

/** The rows of this many take 128 MB. */
const MOST_CLUSTERS = 32_768;
/**
 * About a minute of one core, shared evenly among the clusters. One that runs out loses little, because the
 * others still rule it out from their side. A few do in oacmpdm4 and oacmpdm10.
 */
const MOST_STEPS = 4e8;

/** Which clusters may see which. It errs only towards seeing. Null for a level with no clusters, or too many. */
export async function buildVisibility(
  structure: Structure,
  job: Job,
  mostSteps = MOST_STEPS,
): Promise<BspVisibility | null> {
  const { clusterCount } = structure;
  if (clusterCount === 0) return null;
  if (clusterCount > MOST_CLUSTERS) {
    const problem = `The level has ${clusterCount} clusters, and visibility is worked out for ${MOST_CLUSTERS} at most.`;
    const message = `${job.fileName}: ${problem} It plays, but draws slower. Make small brushes detail.`;
    job.warn({ code: "too-many-clusters", message });
    return null;
  }

  // Rows are padded to 64 bits, as in the shipped maps.
  const rowBytes = Math.ceil(clusterCount / 64) * 8;
  const plan = {
    openings: listOpenings(structure),
    tree: flattenTree(structure),
    rowBytes,
    stepsPerCluster: mostSteps / clusterCount,
  };
  const oneWay = await job.run(FLOOD_SIGHT, plan, clusterCount, "Visibility");
  return { clusterCount, rowBytes, rows: keepMutual(oneWay, rowBytes) };
}

/** Sight goes both ways and each flood errs only towards seeing, so what either of two clusters rules out is hidden. */
function keepMutual(oneWay: Uint8Array[], rowBytes: number): Uint8Array {
  const rows = new Uint8Array(oneWay.length * rowBytes);
  for (const [from, row] of oneWay.entries()) {
    for (let to = from; to < oneWay.length; to++) {
      if (!(row[to >> 3] & (1 << (to & 7))) || !(oneWay[to][from >> 3] & (1 << (from & 7)))) continue;
      rows[from * rowBytes + (to >> 3)] |= 1 << (to & 7);
      rows[to * rowBytes + (from >> 3)] |= 1 << (from & 7);
    }
  }
  return rows;
}
