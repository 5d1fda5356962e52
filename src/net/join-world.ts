import { checkOptions } from "../core/checks.js";
import { GuffError } from "../core/errors.js";
import type { Scope } from "../core/scope.js";
import { compileOnce, openView } from "../game/open-view.js";
import { readPendingTurn } from "../game/player-input.js";
import type { RunningWorld } from "../game/running-world.js";
import { runWorld, State } from "../game/state.js";
import type { Files } from "../toolkit/files/types.js";
import type { WorldView, WorldViewOptions } from "../world/view/world-view.js";
import type { World } from "../world/world.js";
import { connect, CONNECT_OPTIONS, type ConnectOptions } from "./connect.js";
import type { Messages } from "./messages.js";
import type { Session } from "./session.js";

/** What `joinWorld` takes. */
export interface JoinWorldOptions<M extends Messages = Messages>
  extends Omit<ConnectOptions<M>, "files" | "signal">, Pick<WorldViewOptions, "flares" | "effects"> {
  /** Where the maps and their textures come from. Default: the game's files. */
  files?: Files;
}

/** A state's `loadWorld`, for a world on a server. The state sends its input, shows each level, and leaves on exit. */
export async function joinWorld<M extends Messages = Messages>(
  state: State,
  server: string | URL,
  options: JoinWorldOptions<M> = {},
): Promise<Session<M>> {
  checkOptions(options, [...CONNECT_OPTIONS, "flares", "effects"], "joinWorld");
  if (!(state instanceof State)) throw new GuffError("bad-argument", "joinWorld takes the state first: pass `this`.");
  const { files = state.files, flares, effects, ...settings } = options;
  const scope = state.scope.child();
  try {
    const session = await scope.adopt(connect(server, { ...settings, files, signal: scope.signal }));
    const { tickRate } = state.game;
    if (session.tickRate !== tickRate) {
      const rates = `The server ticks ${session.tickRate} times a second, and this game ${tickRate}`;
      throw new GuffError("tick-rate-mismatch", `${rates}. Give both the same tickRate.`);
    }
    const joined = new JoinedWorld({ state, session, scope, look: { files, flares, effects } });
    await state.assets.custom((onProgress) => joined.show(onProgress).then(() => joined));
    if (session.error) throw session.error;
    runWorld(state, joined);
    return session;
  } catch (error) {
    scope.dispose();
    throw error;
  }
}

interface Parts {
  readonly state: State;
  readonly session: Pick<Session, "world" | "status" | "error" | "tick">;
  readonly scope: Scope;
  readonly look: Pick<JoinWorldOptions, "files" | "flares" | "effects">;
}

/** Feeds a session a state's input, and keeps a view of its latest world. */
class JoinedWorld implements RunningWorld {
  readonly isPlayed = true;
  view: WorldView | undefined;
  readonly #parts: Parts;
  /** The world whose view was last asked for. */
  #shown: World | undefined;
  #isLoading = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.scope.defer(() => this.view?.dispose());
    // In development the server's map cannot change in place, so the page joins afresh.
    if (!parts.state.game.screen) return;
    for (const news of ["guff:map-changed", "guff:map-lit"]) parts.scope.listen(window, news, () => location.reload());
  }

  get world(): World {
    return this.#parts.session.world;
  }

  get connection(): Parts["session"] {
    return this.#parts.session;
  }

  /** The last picture stays until this one has loaded, so that what they share loads once. */
  async show(onProgress?: (fraction: number) => void): Promise<void> {
    const { state, scope, look } = this.#parts;
    if (!state.game.screen) return;
    const { world } = this;
    this.#shown = world;
    this.#isLoading = true;
    try {
      const onWarning = state.game.warn.bind(state.game);
      const view = await openView(world, state, { ...look, onProgress, onWarning, signal: scope.signal });
      this.#replaceView(view);
    } catch (error) {
      // The server may have moved on meanwhile, and the next frame follows it.
      if (world === this.world) throw error;
    } finally {
      this.#isLoading = false;
    }
  }

  afterTick(): void {
    const { session, state } = this.#parts;
    // Nobody should walk blind.
    session.tick(this.#isLoading ? undefined : state.playerInput());
  }

  tickCovered(): void {
    this.#parts.session.tick();
  }

  frame(delta: number, alpha: number): void {
    const { session, state, scope } = this.#parts;
    if (session.status !== "playing" || this.#isLoading) return;
    if (this.view?.world === this.world) {
      this.view.update({ delta, alpha, camera: state.camera, ...readPendingTurn(state.input, alpha) });
      compileOnce(this.view, state);
    } else if (this.#shown !== this.world) {
      this.show().catch((error: unknown) => scope.disposed || state.game.report(error));
    }
  }

  dispose(): void {
    this.#parts.scope.dispose();
  }

  #replaceView(view: WorldView): void {
    const { state, scope } = this.#parts;
    if (scope.disposed) return view.dispose();
    this.view?.dispose();
    this.view = view;
    state.scene.add(view);
  }
}
