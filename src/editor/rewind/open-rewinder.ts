import type { Scope } from "../../core/scope.js";
import type { RunningWorld } from "../../game/running-world.js";
import { LevelEdits } from "../panel/level-edits.js";
import { showUpdate } from "../panel/level-update.js";
import { EarlierRunSlot } from "./earlier-run.js";
import { followPicture } from "./follow-picture.js";
import { LevelRewinder } from "./level-rewinder.js";

/** A page has one, for all its levels. */
let earlierRun: EarlierRunSlot | undefined;

interface RewinderRequest {
  readonly running: RunningWorld;
  readonly scope: Scope;
  readonly report: (error: unknown) => void;
}

/** Records a state's world until the scope ends. A server's world cannot be rewound, and gets no rewinder. */
export async function openRewinder({ running, scope, report }: RewinderRequest): Promise<LevelRewinder | undefined> {
  const { world, view } = running;
  const edits = await LevelEdits.of(world);
  if (world.isClient || scope.disposed) return undefined;
  const keepEdits = () => {
    const redo = edits.keepOverRewind();
    return () => showUpdate(redo(), view, report);
  };
  earlierRun ??= new EarlierRunSlot(() => sessionStorage, `guff-earlier-run:${location.pathname}`);
  const rewinder = new LevelRewinder({
    world,
    earlierRun,
    keepEdits,
    onJump: view && followPicture(view, scope, report),
  });
  scope.listen(window, "pagehide", () => rewinder.handOver());
  return scope.own(rewinder);
}
