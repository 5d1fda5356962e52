// A running game. `createGame` and `createHeadlessGame` both start the plugins (subsystems.ts), which provide files,
// config, input, audio and the asset loaders, and then make a `Runtime`. The runtime joins the state machine to the
// loop. A `Platform` is all that differs between the two: in a page (browser/) it drives frames and draws.
//
// A tick runs the "beforeTick" hooks, takes a snapshot of input, calls each active state's `onTick`, ticks that state's
// world, and runs the "afterTick" hooks. A frame runs the ticks that are due, then `onUpdate`, then draws.
import { type Cycles, Loop } from "../app/loop.js";
import type { Provider } from "../app/plugin-host.js";
import { LoadProgress } from "../app/progress.js";
import { StateMachine } from "../app/state-machine.js";
import type { StateNode } from "../app/state-node.js";
import { Emitter } from "../core/emitter.js";
import { GuffError, type Warning } from "../core/errors.js";
import { Random } from "../core/random.js";
import type { Scope } from "../core/scope.js";
import type { Service } from "../core/services.js";
import type { Mixer } from "../toolkit/audio/types.js";
import type { Config } from "../toolkit/config/config.js";
import type { Files } from "../toolkit/files/types.js";
import type { InputHub } from "../toolkit/input/input-hub.js";
import { Input } from "../toolkit/input/input.js";
import { Assets } from "./assets.js";
import type { GameScreen, GameServices, StateContext } from "./context.js";
import type { CommonOptions } from "./options.js";
import { showWorlds, tickStates } from "./run-worlds.js";
import { Services } from "./services.js";
import { MasterState, PICTURE, State, StateGroup, type States } from "./state.js";
import type { Subsystems } from "./subsystems.js";

/** On the loading bar, a level outweighs the models and sounds that it goes on to ask for. */
const LEVEL_WEIGHT = 8;

export type GameNode = StateNode<State, StateContext>;

/** A game: what its states share, and the state that is active. */
export interface Game extends GameServices {
  /** The innermost active state; before the start and after disposal, the master state. */
  readonly state: State;
  /** Enters the first state, and resolves when it has. A second call does nothing more. */
  start(): Promise<void>;
}

/** What differs between a page and a headless game. */
export interface Platform extends Pick<Cycles, "render"> {
  readonly screen?: GameScreen;
  /** Called once, as the game starts. */
  attach(runtime: Runtime): void;
  /** The last chance to add input to a tick. */
  beforeTick?(): void;
  nodeChanged(node: GameNode): void;
  setLoading(loading: boolean): void;
  showProgress(fraction: number): void;
  showError(error: unknown): void;
}

export interface RuntimeParts {
  options: CommonOptions;
  platform: Platform;
  subsystems: Subsystems;
  hub: InputHub;
  scope: Scope;
}

/** Puts the states, the loop, input and assets together. */
export class Runtime implements Game {
  readonly files: Files;
  readonly config: Config;
  readonly input: Input;
  readonly audio: Mixer;
  readonly random: Random;
  readonly screen: GameScreen | undefined;
  ticks = 0;
  /** Set by the editor: no tick runs by itself. */
  paused = false;
  /** Set by the page while it cannot draw: nobody should have to play blind. */
  contextLost = false;
  /** Set by the editor: no state holds the mouse. */
  lendsMouse = false;
  /** Set by the editor: it hears of each error too. */
  onReport: ((error: unknown) => void) | undefined;

  readonly hub: InputHub;
  readonly loop: Loop;
  readonly machine: StateMachine<State, StateContext>;
  readonly scope: Scope;

  readonly #options: CommonOptions;
  readonly #platform: Platform;
  readonly #subsystems: Subsystems;
  readonly #watchers = new WeakMap<GameNode, Emitter>();
  #lastDelta = 0;
  #progress: LoadProgress | undefined;
  #started: Promise<void> | undefined;

  constructor({ options, platform, subsystems, hub, scope }: RuntimeParts) {
    this.#options = options;
    this.#platform = platform;
    this.#subsystems = subsystems;
    this.scope = scope;
    this.hub = hub;
    this.screen = platform.screen;
    this.random = new Random(options.seed);
    this.files = this.use(Services.files);
    this.config = this.use(Services.config);
    this.input = this.use(Services.input);
    this.audio = this.use(Services.audio);
    subsystems.report = (error) => this.report(error);
    subsystems.activeCamera = () => this.machine.nodes.findLast(hasScene)?.state.camera;

    const cycles: Cycles = {
      isHeld: () => this.paused || this.contextLost || this.machine.busy || scope.disposed,
      tick: () => this.tick(),
      update: (delta) => this.#update(this.paused || this.contextLost ? 0 : delta),
      render: (alpha) => this.#render(alpha),
    };
    this.loop = new Loop(cycles, { ...options, tickRate: this.config.tickRate });

    this.machine = new StateMachine<State, StateContext>(MasterState, {
      contextFor: (node) => this.#contextFor(node),
      statesOf: (state) => (state instanceof StateGroup ? checkStates(state.states) : undefined),
      setLoading: (loading) => this.#setLoading(loading),
      nodeChanged: (node) => this.#nodeChanged(node),
      report: (error) => this.report(error),
    });
    (this.machine.root.state as MasterState).states = checkStates(options.states);
  }

  get tickRate(): number {
    return this.loop.tickRate;
  }

  get state(): State {
    return (this.machine.top ?? this.machine.root).state;
  }

  async start(): Promise<void> {
    if (!this.#started && !this.scope.disposed) {
      this.machine.start({ name: this.#options.first, args: this.#options.args });
      this.#platform.attach(this);
    }
    await (this.#started ??= this.machine.settled());
  }

  tick(): void {
    this.#platform.beforeTick?.();
    this.#subsystems.run("beforeTick", this.loop.step);
    this.hub.takeSnapshot();
    tickStates(this.machine, this.loop.step, (error) => this.report(error));
    this.ticks++;
    this.#subsystems.run("afterTick", this.loop.step);
  }

  use<Value>(service: Service<Value>, provider?: Provider): Value {
    return this.#subsystems.host.use(service, provider);
  }

  choose(service: Service, provider: Provider): void {
    this.#subsystems.host.choose(service, provider);
  }

  providers(service: Service): string[] {
    return this.#subsystems.host.providers(service);
  }

  report(error: unknown): void {
    const { onError } = this.#options;
    try {
      this.onReport?.(error);
      if (onError) onError(error);
      else this.#platform.showError(error);
    } catch (failure) {
      this.#platform.showError(failure);
    }
  }

  warn(warning: Warning): void {
    this.#subsystems.warn(warning);
  }

  dispose(): void {
    this.machine.dispose();
    this.scope.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #contextFor(node: GameNode): StateContext {
    return {
      name: node.name,
      game: this,
      scope: node.scope,
      input: new Input(this.hub, node),
      assets: this.#assetsFor(node),
      parent: node.parent?.state,
      isActive: () => node.active,
      request: (kind, name, args) => this.machine.request(node, kind, name, args),
      requestPop: () => this.machine.requestPop(node),
      reenter: () => this.machine.request(node.parent ?? node, "change", node.name, node.args),
      hold: (load) => this.machine.requestLoad(node, () => load(this.#progress!.add(LEVEL_WEIGHT))),
    };
  }

  #assetsFor(node: GameNode): Assets {
    const watchers = new Emitter((error) => this.report(error));
    this.#watchers.set(node, watchers);
    return new Assets({
      scope: node.scope,
      loaderOf: (kind) => this.#subsystems.loader(kind),
      addTask: (weight) => this.#progress?.add(weight) ?? ((): void => {}),
      owner: {
        get active() {
          return node.active;
        },
        get covered() {
          return node.covered;
        },
        watch(scope, listener) {
          scope.defer(watchers.on(listener).dispose);
        },
      },
    });
  }

  #update(delta: number): void {
    this.#lastDelta = delta;
    this.machine.send("onUpdate", delta);
    this.#subsystems.run("update", delta);
  }

  #render(alpha: number): void {
    showWorlds(this.machine, { delta: this.#lastDelta, alpha }, (error) => this.report(error));
    this.#platform.render(alpha);
    this.#subsystems.run("afterDraw", this.#lastDelta);
  }

  #nodeChanged(node: GameNode): void {
    this.#platform.nodeChanged(node);
    this.#watchers.get(node)?.emit();
  }

  #setLoading(loading: boolean): void {
    this.#progress?.finish();
    this.#progress = loading ? new LoadProgress((fraction) => this.#showProgress(fraction)) : undefined;
    if (loading) this.#showProgress(0);
    this.#platform.setLoading(loading);
  }

  #showProgress(fraction: number): void {
    if (this.scope.disposed) return;
    try {
      if (this.#options.onProgress) this.#options.onProgress(fraction);
      else this.#platform.showProgress(fraction);
    } catch (error) {
      this.report(error);
    }
  }
}

function checkStates(states: States): States {
  if (typeof states !== "object" || states === null) {
    throw new GuffError("no-states", '"states" must be an object of State classes, by name.');
  }
  for (const [name, StateClass] of Object.entries(states)) {
    if (StateClass === State || StateClass?.prototype instanceof State) continue;
    throw new GuffError("bad-state", `states.${name} must be a class that extends State.`);
  }
  return states;
}

function hasScene(node: GameNode): boolean {
  return node.state[PICTURE].scene !== undefined;
}
