import type { Scope } from "../../core/scope.js";
import type { Runtime } from "../../game/runtime.js";
import type { RunningWorld } from "../../game/running-world.js";
import { liveWorld } from "../../world/live-world.js";
import { besideMap, NO_WIRING, type Wiring } from "../../world/wiring/wiring.js";
import { EarlierRunSlot } from "../rewind/earlier-run.js";
import { followPicture } from "../rewind/follow-picture.js";
import { LevelRewinder } from "../rewind/level-rewinder.js";
import type { Session } from "../session.js";
import { LevelEdits } from "./level-edits.js";
import type { LevelFiles } from "./level-files.js";
import { differences } from "./wiring-edits.js";

let earlierRun: EarlierRunSlot | undefined;

interface RewinderRequest {
  readonly game: Runtime;
  readonly running: RunningWorld;
  readonly files: LevelFiles;
  readonly scope: Scope;
  /** Called after the world has jumped. */
  readonly onJump: () => void;
}

/** Records a state's world until the scope ends. A server's world cannot be rewound, and gets no rewinder. */
export function openRewinder({ game, running, files, scope, onJump }: RewinderRequest): LevelRewinder | undefined {
  const { world, view } = running;
  if (world.isClient || scope.disposed) return undefined;
  const path = besideMap(world.level.path, "wiring");
  const current = (): Wiring => files.wiring(path) ?? liveWorld(world).prepared.wiring ?? NO_WIRING;
  const showJump = view && followPicture(view, scope, (error) => game.report(error));
  const rewinder = new LevelRewinder({
    world,
    earlierRun: (earlierRun ??= new EarlierRunSlot(() => sessionStorage, `guff-earlier-run:${location.pathname}`)),
    wiring: {
      current,
      catchUp(since) {
        const wiring = current();
        LevelEdits.of(world).match(wiring, differences(since, wiring));
      },
    },
    onJump(jump) {
      showJump?.(jump);
      onJump();
    },
  });
  scope.listen(window, "pagehide", () => rewinder.handOver());
  return scope.own(rewinder);
}

/** Runs the stretch from before the reload, if the game has come to this level for it. */
export async function runIfAwaited({ debug }: Session): Promise<void> {
  if (!earlierRun?.isAwaited) return;
  earlierRun.isAwaited = false;
  await debug.rewind?.runAgain();
}
