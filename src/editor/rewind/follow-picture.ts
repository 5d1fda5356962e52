import type { Scope } from "../../core/scope.js";
import { liveWorld } from "../../world/live-world.js";
import type { WorldView } from "../../world/view/world-view.js";
import type { Jump } from "./level-rewinder.js";

/** The systems' views are slow to make, so they wait until the scrubber has rested this long. */
const REST_MILLISECONDS = 150;

/** Gives what brings a picture up to a world that has jumped in time. Particles and decals start afresh. */
export function followPicture(view: WorldView, scope: Scope, report: (error: unknown) => void): (jump: Jump) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let showing: Promise<void> = Promise.resolve();
  const { manager } = view.world;

  function showSystems(): void {
    timer = undefined;
    const systems = [...liveWorld(view.world).prepared.parts.systems.keys()];
    // A view that is still loading could not be replaced.
    if (view.world.manager === manager) showing = showing.then(() => view.showSystems(systems)).catch(report);
  }
  scope.defer(() => {
    clearTimeout(timer);
    if (timer !== undefined) showSystems();
  });

  return ({ seconds, entities }) => {
    view.levelView.time = Math.max(0, view.levelView.time + seconds);
    for (const entity of entities) view.redraw(entity);
    view.catchUp();
    clearTimeout(timer);
    timer = setTimeout(showSystems, REST_MILLISECONDS);
  };
}
