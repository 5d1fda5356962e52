import { checkOptions } from "../core/checks.js";
import { GuffError, throwCollected } from "../core/errors.js";
import { Scope } from "../core/scope.js";
import { InputHub } from "../toolkit/input/input-hub.js";
import { type CommonOptions, GAME_OPTIONS } from "./options.js";
import type { OpenFiles } from "./plugins/files.js";
import { type Game, type Platform, Runtime, type RuntimeParts } from "./runtime.js";
import { abandonStart, startPlugins } from "./subsystems.js";

/** A game that advances only when asked. Without `onError`, a state's error rejects the call that ran into it. */
export interface HeadlessGame extends Game {
  /** Runs ticks, waiting for every load on the way. */
  step(ticks?: number): Promise<void>;
  /** Runs ticks until the condition holds, and gives their number. Gives up after ten minutes of game time. */
  until(condition: () => unknown, options?: { maxTicks?: number }): Promise<number>;
}

const LONGEST_WAIT_SECONDS = 600;

class HeadlessRuntime extends Runtime implements HeadlessGame {
  readonly #errors: unknown[];

  constructor(parts: Omit<RuntimeParts, "platform">) {
    const errors: unknown[] = [];
    const nothing = (): void => {};
    const platform: Platform = {
      attach: nothing,
      render: nothing,
      nodeChanged: nothing,
      setLoading: nothing,
      showProgress: nothing,
      showError: (error) => errors.push(error),
    };
    super({ ...parts, platform });
    this.#errors = errors;
  }

  async step(ticks = 1): Promise<void> {
    if (!Number.isInteger(ticks) || ticks < 0) {
      throw new GuffError("bad-argument", `step takes a whole number of ticks, not ${String(ticks)}.`);
    }
    await this.#run((ran) => ran >= ticks);
  }

  async until(condition: () => unknown, options: { maxTicks?: number } = {}): Promise<number> {
    checkOptions(options, ["maxTicks"], "until");
    const { maxTicks = LONGEST_WAIT_SECONDS * this.tickRate } = options;
    let met = false;
    const ticks = await this.#run((ran) => (met = holds(condition)) || !(ran < maxTicks));
    if (met) return ticks;
    throw new GuffError("condition-not-met", `The condition did not hold within ${ticks} ticks.`);
  }

  override dispose(): void {
    super.dispose();
    throwCollected(this.#errors.splice(0));
  }

  async #run(isDone: (ran: number) => boolean): Promise<number> {
    if (this.scope.disposed) throw new GuffError("disposed", "The game is disposed.");
    for (let ran = 0; ; ran++) {
      while (this.machine.busy && !this.scope.disposed) await this.machine.settled();
      if (this.#errors.length > 0) throwCollected(this.#errors.splice(0));
      if (isDone(ran) || this.scope.disposed) return ran;
      this.tick();
    }
  }
}

function holds(condition: () => unknown): boolean {
  const result = condition();
  if (result instanceof Promise)
    throw new GuffError("bad-argument", "until takes a plain condition, not an async one.");
  return Boolean(result);
}

/** Makes a game without a screen and enters its first state. `open` decides what a source may be. */
export async function startHeadlessGame(options: CommonOptions, open: OpenFiles): Promise<HeadlessGame> {
  checkOptions(options, GAME_OPTIONS, "createHeadlessGame");
  const scope = new Scope();
  let game: HeadlessRuntime | undefined;
  try {
    const hub = new InputHub();
    const subsystems = await startPlugins({ options, open, hub, scope });
    game = new HeadlessRuntime({ options, subsystems, hub, scope });
    await game.start();
    if (!scope.disposed) await game.step(0);
    return game;
  } catch (error) {
    abandonStart(game ?? scope, options);
    throw error;
  }
}
