import type { Job } from "../job.js";
import { type Keyed, matchLists, NO_MATCH } from "../match-lists.js";
import { runHere } from "../run-here.js";
import { type ProbingTask, type Proven, withEvidence } from "./evidence.js";
import { SceneChange } from "./scene-change.js";
import type { Scene } from "./scene.js";

/** The bytes of rays that are kept. The pieces of a vast level that do not fit are lit afresh each time. */
const MOST_BYTES = 128e6;
/** Fewer of the pieces than this are done before other threads could start. */
const SHARE_FOR_THREADS = 0.25;

export interface PieceWork<Shared, Result> {
  task: ProbingTask<Shared, Result>;
  shared: Shared;
  /** For each piece, all that it takes from `shared`, but the scene. */
  keys: Keyed;
  stage: string;
}

/** Keeps the pieces of one task from draft to draft, and runs only those that an edit has touched. */
export class PieceMemory<Result> {
  #last: { scene: Scene; keys: Keyed; pieces: (Proven<Result> | undefined)[] } | undefined;
  /** How many pieces the last draft had, and how many of those it ran. */
  tally = { all: 0, run: 0 };

  async run<Shared extends { scene: Scene }>(work: PieceWork<Shared, Result>, job: Job): Promise<Result[]> {
    const { shared, keys, stage } = work;
    const pieces = this.#carryOver(shared.scene, keys);
    const chosen = [...pieces.keys()].filter((index) => !pieces[index]);
    const task = withEvidence(work.task);
    const fresh =
      chosen.length < pieces.length * SHARE_FOR_THREADS
        ? runHere(task, { shared, chosen }, chosen.length)
        : await job.run(task, { shared, chosen }, chosen.length, stage);
    for (const [at, index] of chosen.entries()) pieces[index] = fresh[at];

    let bytes = 0;
    const kept = pieces.map((piece) =>
      (bytes += piece!.evidence.clearRays.byteLength) > MOST_BYTES ? undefined : piece,
    );
    this.#last = { scene: shared.scene, keys, pieces: kept };
    this.tally = { all: pieces.length, run: chosen.length };
    return pieces.map((piece) => piece!.result);
  }

  /** For each key, the last draft's piece if it still holds. */
  #carryOver(scene: Scene, keys: Keyed): (Proven<Result> | undefined)[] {
    const last = this.#last;
    // Its evidence is about to be spent, even if this draft then fails.
    this.#last = undefined;
    const change = last && SceneChange.between(last.scene, scene);
    if (!change) return Array.from({ length: keys.starts.length - 1 });
    return Array.from(matchLists(last.keys, keys), (match) => {
      const piece = match === NO_MATCH ? undefined : last.pieces[match];
      return piece && change.carryOver(piece.evidence) ? piece : undefined;
    });
  }
}
