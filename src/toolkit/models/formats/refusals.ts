import { GuffError, messageOf } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";

export function badModel(file: string, reason: string, cause?: unknown): GuffError {
  return new GuffError("bad-model", `${file} is not a usable model: ${reason}.`, { cause });
}

/** A glTF may be wrong in more ways than can be checked, so whatever else its reading throws is the file's fault too. */
export async function explainFaults<Result>(file: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (cause) {
    if (cause instanceof GuffError) throw cause;
    throw badModel(file, `its glTF data is damaged (${messageOf(cause)})`, cause);
  }
}

export function checkVertexCount(count: number, file: string, limit: number = LIMITS.modelVertices): void {
  checkCount(count, limit, "vertices", file);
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
