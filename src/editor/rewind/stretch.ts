// Takes a stretch of a timeline out of the running world. Both ways go through a world that nobody sees.
import { buildWorld, prepareLevel } from "../../world/build-world.js";
import { NO_PROGRESS } from "../../world/campaign/campaign.js";
import type { LiveWorld } from "../../world/live-world.js";
import type { PreparedLevel } from "../../world/prepared-level.js";
import { Recorder } from "../../world/replays/recorder.js";
import { restoreLevel } from "../../world/saves/restore-world.js";
import { readProgress, readSavedWorld, withOrigins } from "../../world/saves/saved-world.js";
import type { SavedReplay } from "../session.js";
import type { Moment } from "./moment.js";
import { giveInput, type Timeline } from "./timeline.js";

/** A moment as a save's file holds it. */
export function saveOf({ saved, origins, progress }: Moment): Record<string, unknown> {
  return { ...withOrigins(saved, origins), ...(progress !== NO_PROGRESS && { campaign: progress }) };
}

/** Continues a save, which takes in any change of the code or the wiring since. */
export function continueAside(prepared: PreparedLevel, save: Record<string, unknown>): LiveWorld {
  const document = structuredClone(save);
  const saved = readSavedWorld(document, "");
  return buildWorld(prepared, { tickRate: saved.graph.tickRate, seed: saved.seed }, (world) => {
    world.campaign.progress = readProgress(document, "");
    restoreLevel(world, saved, true);
  });
}

/** A replay from a tick to the newest. It goes on from a new save wherever something other than input changed the world. */
export async function exportReplay(world: LiveWorld, timeline: Timeline, start: number): Promise<SavedReplay> {
  // The game may play on while the level is prepared.
  const [first, ...later] = timeline.keyframesFrom(start);
  const end = timeline.newest;
  const inputs = Array.from({ length: end - first.tick }, (_, index) => timeline.inputAfter(first.tick + index));
  const keyframes = [first, ...later.filter(({ isChange, tick }) => isChange && tick < end)];
  // As whoever plays the replay will read it.
  const { files, level, kind, parts } = world.prepared;
  const prepared = await prepareLevel(files, { level, kind }, parts);

  const recorder = new Recorder();
  let ticks = 0;
  for (const [index, keyframe] of keyframes.entries()) {
    using aside = continueAside(prepared, saveOf(keyframe.moment));
    for (let tick = keyframe.tick; tick < (keyframes[index + 1]?.tick ?? end) && !aside.campaign.request; tick++) {
      if (tick >= start) {
        recorder.follow(aside);
        ticks++;
      }
      giveInput(aside, inputs[tick - first.tick]);
      tickDespiteErrors(aside);
    }
    recorder.dispose();
  }
  const map = level.path.replace(/^.*\/|\.[^.]*$/g, "");
  return { name: `${map}-${start}-${end}.replay.json`, bytes: recorder.bytes(), ticks };
}

/** A replay that makes a handler throw is a good one to have: playing it throws the same. */
function tickDespiteErrors(world: LiveWorld): void {
  try {
    world.tick();
  } catch {
    // The game has reported it already.
  }
}
