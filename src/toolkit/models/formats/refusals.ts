import { GuffError } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";

export function badModel(file: string, reason: string, cause?: unknown): GuffError {
  return new GuffError("bad-model", `${file} is not a usable model: ${reason}.`, { cause });
}

export function checkVertexCount(count: number, file: string): void {
  checkCount(count, LIMITS.modelVertices, "vertices", file);
}

export function checkPartCount(count: number, parts: string, file: string): void {
  checkCount(count, LIMITS.modelParts, parts, file);
}

/** Refuses loops and bottomless chains. Each entry is the index of a node's parent, or -1. */
export function checkHierarchy(parents: readonly number[], file: string): void {
  for (let node = 0; node < parents.length; node++) {
    let depth = 0;
    for (let above = parents[node]; above !== -1; above = parents[above]) {
      if (above === node) throw badModel(file, `node ${node} is its own ancestor`);
      checkCount(++depth, LIMITS.modelDepth, "nodes inside one another", file);
    }
  }
}

function checkCount(count: number, limit: number, things: string, file: string): void {
  if (count > limit) throw new GuffError("model-too-large", `${file} has more than ${limit} ${things}.`);
}
