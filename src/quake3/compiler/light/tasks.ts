import type { Task } from "../job.js";
import { withEvidence } from "./evidence.js";
import { GRID_TASK } from "./grid.js";
import { DIRECT_TASK, GATHER_TASK } from "./surface-tasks.js";
import { SWITCH_DIRECT_TASK, SWITCH_GATHER_TASK, SWITCH_GRID_TASK } from "./switch-tasks.js";

/** The lighting work that worker threads may be asked for. */
export const TASKS: Task<never, unknown>[] = [
  DIRECT_TASK,
  GATHER_TASK,
  GRID_TASK,
  withEvidence(DIRECT_TASK),
  withEvidence(GRID_TASK),
  SWITCH_DIRECT_TASK,
  SWITCH_GATHER_TASK,
  SWITCH_GRID_TASK,
];
