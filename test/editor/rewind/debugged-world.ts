import { onTestFinished } from "vitest";
import { createSession } from "../../../src/editor/model/create-session.js";
import { LevelRewinder } from "../../../src/editor/rewind/level-rewinder.js";

/** A world under the editor as the panel has it, with `play` in place of a game's loop. */
export function debugWorld(world, parts = {}) {
  const rewinder = new LevelRewinder({ world, ...parts });
  const clock = {
    paused: false,
    pause: () => void (clock.paused = true),
    resume: () => void (clock.paused = false),
    step: () => world.tick({}),
    rewinder,
  };
  const session = createSession({
    manager: world.manager,
    host: { clock, name: (each) => world.nameOf(each) || undefined },
  });
  onTestFinished(() => {
    session.dispose();
    rewinder.dispose();
    world.dispose();
  });

  /** Ticks until the editor pauses the game. */
  function play(ticks, inputAt = (_tick) => ({}), afterEach = () => {}) {
    for (let count = 0; count < ticks && !clock.paused; count++) {
      world.tick(inputAt(world.ticks));
      afterEach();
    }
    session.refresh();
  }
  const lines = () => session.debug.status.get().log.map(({ text }) => text);
  return { session, debug: session.debug, rewinder, play, lines, keyOf: (name) => session.keyOf(world.find(name)) };
}
