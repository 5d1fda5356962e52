import type { Task } from "../job.js";
import { SightFlood, type SightPlan } from "./sight-flood.js";

/** A piece is a cluster, and its result is that cluster's row. */
export const FLOOD_SIGHT: Task<SightPlan, Uint8Array> = {
  name: "flood-sight",
  prepare(plan) {
    const flood = new SightFlood(plan);
    return (cluster) => flood.rowOf(cluster);
  },
};

/** What worker threads may be asked to do for visibility. */
export const TASKS: Task<never, unknown>[] = [FLOOD_SIGHT];
