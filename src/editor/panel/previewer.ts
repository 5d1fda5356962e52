// Previews a sequence or an effect. A copy of the world plays it in the game's picture, so the game itself is left as it was.
import { Vector3 } from "three";
import { GRAPH } from "../../components/manager.js";
import { messageOf } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import { openView } from "../../game/open-view.js";
import { Sequence } from "../../stock/sequence/sequence.js";
import { buildWorld } from "../../world/build-world.js";
import { isEntity } from "../../world/entity-handle.js";
import { type LiveWorld, liveWorld } from "../../world/live-world.js";
import { restoreLevel } from "../../world/saves/restore-world.js";
import { captureLevel, readSavedWorld } from "../../world/saves/saved-world.js";
import { music } from "../../world/systems/music.js";
import type { WorldView } from "../../world/view/world-view.js";
import type { Entity } from "../../world/world.js";
import { sameData } from "../model/draft.js";
import { createStore } from "../model/store.js";
import type { Previewer, PreviewStatus } from "../view-tools.js";
import type { ViewLink } from "./link-view.js";

const EFFECT = "env_effect";
/** A frame after a stall does not make up for more than this many seconds. */
const LONGEST_FRAME = 0.25;
const BURST_SECONDS = 1.5;
/** How many metres from an effect the camera stands, where there is room. */
const EFFECT_DISTANCE = 4;

/** Runs before each tick of the copy. Gives false once there is nothing more to show. */
type Director = () => boolean;

export function createPreviewer(link: ViewLink): Previewer {
  const { game, session, scope } = link;
  const status = createStore<PreviewStatus | undefined>(undefined);
  let showing = scope.child();

  function tell(change: Partial<PreviewStatus>): void {
    const next = { ...status.get()!, ...change };
    if (!sameData(next, status.get())) status.set(next);
  }

  function stop(): void {
    showing.dispose();
    if (status.get()) tell({ state: "ended", step: undefined });
  }

  function subjectOf(node: string): Entity | undefined {
    const component = session.componentOf(node);
    return isEntity(component) && (component.type === EFFECT || component.isA(Sequence)) ? component : undefined;
  }

  async function play(original: Entity, own: Scope): Promise<void> {
    const { ticks } = original.world;
    const { world, view } = await showCopy(link, own);
    const subject = world.manager.get(original.id) as Entity;
    const direct = subject.type === EFFECT ? directEffect(link, original, subject, view) : directSequence(subject);
    tell({ state: "showing" });
    const step = 1 / world.manager.tickRate;
    let owed = 0;
    eachFrame(own, (delta) => {
      for (owed += delta; owed >= step; owed -= step) {
        const hasGameMoved = !game.paused || original.world.ticks !== ticks;
        if (hasGameMoved || subject.removed || world.nextLevel !== undefined || !direct()) return stop();
        try {
          world.tick();
        } catch (error) {
          tell({ problem: status.get()!.problem ?? messageOf(error) });
        }
      }
      view.update({ delta, alpha: owed / step, camera: link.state.camera });
      if (subject.state === "playing") tell({ step: subject.data.step as number });
    });
  }

  scope.defer(session.selection.subscribe(stop));
  return {
    status,
    stop,
    canShow: (node) => !link.view.world.isClient && subjectOf(node) !== undefined,
    show(node) {
      stop();
      const own = (showing = scope.child());
      status.set({ node, state: "loading" });
      play(subjectOf(node)!, own).catch((error: unknown) => {
        if (own.disposed) return;
        stop();
        tell({ problem: messageOf(error) });
      });
    },
  };
}

/** Pauses the game, and shows a copy of its world in its place, until the scope ends. */
async function showCopy(
  { game, state, view: real }: ViewLink,
  scope: Scope,
): Promise<{ world: LiveWorld; view: WorldView }> {
  const { prepared, seed, manager } = liveWorld(real.world);
  const saved = readSavedWorld(captureLevel(real.world), "");
  const world = scope.own(
    buildWorld(prepared, { seed, tickRate: manager.tickRate }, (empty) => restoreLevel(empty, saved)),
  );
  // The game's own music plays on.
  world.system(music).key = "";
  const { ticks } = real.world;
  // A game that has been rewound meanwhile stays paused: playing on would forget what had followed.
  if (!game.paused) scope.defer(() => real.world.ticks === ticks && (game.paused = false));
  game.paused = true;

  const view = await scope.adopt(openView(world, state, { files: prepared.files, signal: scope.signal }));
  const { camera } = state;
  const [{ visible, viewer }, position, turn] = [real, camera.position.clone(), camera.quaternion.clone()];
  scope.defer(() => {
    Object.assign(real, { visible, viewer });
    camera.position.copy(position);
    camera.quaternion.copy(turn);
  });
  Object.assign(real, { visible: false, viewer: null });
  state.scene.add(view);
  return { world, view };
}

function directSequence(sequence: Entity): Director {
  sequence.world.activator = sequence.world.players.at(0) ?? null;
  sequence.send("play");
  return () => sequence.state === "playing";
}

/** Looks at an effect from the player's side, and keeps it going with whatever its form says by now. */
function directEffect({ state: { camera } }: ViewLink, original: Entity, effect: Entity, view: WorldView): Director {
  const { world, position } = effect;
  const target = position.clone().setY(position.y + 1);
  const way = new Vector3().subVectors(camera.position, target).setLength(EFFECT_DISTANCE);
  const { fraction } = world.traceRay(target, target.clone().add(way), { ignore: world.players.at(0) });
  view.viewer = null;
  camera.position.copy(target).addScaledVector(way, 0.9 * fraction);
  camera.lookAt(target);
  effect.send("on");

  const period = Math.round(BURST_SECONDS * world.manager.tickRate);
  const first = world.ticks;
  return () => {
    if (original.removed) return false;
    world.manager[GRAPH].cellOf(effect).config = original.config;
    if ((world.ticks - first) % period !== 0) return true;
    // It plays a burst, and switches a stream, which the next message switches back on.
    effect.send("toggle");
    effect.send("on");
    return true;
  };
}

/** `delta` is in seconds. */
function eachFrame(scope: Scope, run: (delta: number) => void): void {
  let last: number | undefined;
  let request = requestAnimationFrame(function frame(now) {
    request = requestAnimationFrame(frame);
    const delta = Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME);
    last = now;
    run(delta);
  });
  scope.defer(() => cancelAnimationFrame(request));
}
