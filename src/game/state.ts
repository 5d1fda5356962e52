import { type Camera, PerspectiveCamera, Scene, type WebGLRenderer } from "three";
import { StateEvents } from "../app/state-events.js";
import type { ComponentManager } from "../components/manager.js";
import { checkOptions } from "../core/checks.js";
import { GuffError } from "../core/errors.js";
import type { Random } from "../core/random.js";
import type { Resource, Scope } from "../core/scope.js";
import { CameraRig, fitAspect } from "../toolkit/cameras/camera-rig.js";
import type { Files } from "../toolkit/files/types.js";
import type { Input } from "../toolkit/input/input.js";
import type { TouchControls } from "../toolkit/input/touch-controls.js";
import { Overlay } from "../toolkit/text/overlay.js";
import type { WorldView } from "../world/view/world-view.js";
import type { PlayerInput, World } from "../world/world.js";
import type { Assets } from "./assets.js";
import type { GameServices, StateContext } from "./context.js";
import { PLAYER_TOUCH_CONTROLS, readPlayerInput } from "./player-input.js";
import { releaseScene } from "./release-scene.js";
import type { RunningWorld } from "./running-world.js";
import type { StateWorldOptions, WorldSession } from "./world-session.js";

/** How the game reaches what a state draws, without making any of it. */
export const PICTURE = Symbol("picture");
/** How the game reaches the world that a state runs. */
export const SESSION = Symbol("session");
/** How the editor reaches the manager that a state shows it. */
export const SHOWN = Symbol("shown");

const WORLD_OPTIONS = [
  "entities",
  "seed",
  "values",
  "players",
  "save",
  "controls",
  "files",
  "flares",
  "effects",
] as const;

/** A group's states by name. The first is entered with the group. */
export type States = Readonly<Record<string, new (context: StateContext) => State>>;

/** One stage of a game, such as a menu or a level. Each entry makes a fresh instance. */
export class State extends StateEvents {
  /** Its key in its group's `states`. */
  readonly name: string;
  /** The group that holds it, and takes its requests to change state. */
  readonly parent: StateGroup;
  readonly game: GameServices;
  /** Owns all that the state loads, and is disposed when it exits. */
  readonly scope: Scope;
  readonly assets: Assets;
  readonly input: Input;
  /** Set it to hold the mouse while this state is active. Losing the lock presses the action "pause". */
  pointerLock = false;
  /** Set it to show a stick and buttons on touch screens while this state is active. */
  touchControls: TouchControls | undefined;

  readonly #isActive: () => boolean;
  readonly #reenter: () => void;
  readonly #hold: StateContext["hold"];
  /** @internal */
  [SESSION]: RunningWorld | undefined;
  /** @internal */
  [SHOWN]: ComponentManager | undefined;
  /** @internal Each part is made when it is first asked for. */
  readonly [PICTURE]: { scene?: Scene; camera?: Camera | CameraRig; overlay?: Overlay } = {};

  constructor(context: StateContext) {
    super();
    if (!context?.scope) {
      const advice = "list the class in `states`, and pass its constructor's argument on to super()";
      throw new GuffError("bad-state", `${new.target.name} was not made by a game: ${advice}.`);
    }
    this.name = context.name;
    this.parent = (context.parent ?? this) as StateGroup;
    this.game = context.game;
    this.scope = context.scope;
    this.assets = context.assets;
    this.input = context.input;
    this.#isActive = context.isActive;
    this.#reenter = context.reenter;
    this.#hold = context.hold;
    this.scope.defer(() => {
      const { scene, overlay } = this[PICTURE];
      for (const held of [overlay, scene]) if (held) releaseScene(held, (resource) => this.#hasOwner(resource));
    });
  }

  get files(): Files {
    return this.game.files;
  }

  get random(): Random {
    return this.game.random;
  }

  /** Entered, and not covered by another state. */
  get active(): boolean {
    return this.#isActive();
  }

  /** Drawn every frame, over the states beneath. What it holds is released when the state exits. */
  get scene(): Scene {
    return (this[PICTURE].scene ??= new Scene());
  }

  /** A scene in CSS pixels, drawn over every state's `scene`. */
  get overlay(): Overlay {
    return (this[PICTURE].overlay ??= new Overlay());
  }

  /** A perspective camera unless you set another, or a rig such as an `OrbitCamera`. Its aspect follows the canvas. */
  get camera(): Camera {
    const chosen = (this[PICTURE].camera ??= new PerspectiveCamera(this.game.config.video.fov, 1, 0.1, 2000));
    const camera = chosen instanceof CameraRig ? chosen.camera : chosen;
    // Rigs are fitted here too, so that picking and culling are right in the frame of a change of projection.
    const { screen } = this.game;
    if (chosen !== camera && screen && screen.height > 0) fitAspect(camera, screen.width / screen.height);
    return camera;
  }

  set camera(camera: Camera | CameraRig) {
    this[PICTURE].camera = camera;
  }

  /** The picture and sounds of the world that it has loaded. Undefined without a screen. */
  get worldView(): WorldView | undefined {
    return this[SESSION]?.view;
  }

  /** Loads a world, in place of any earlier one. The state ticks it with its input, shows it and plays its sounds. */
  async loadWorld(map: string, options: StateWorldOptions = {}): Promise<World> {
    checkOptions(options, WORLD_OPTIONS, "loadWorld");
    const request = { host: this, settings: options, reenter: this.#reenter, hold: this.#hold };
    const session = await this.assets.load<WorldSession>("world", map, request);
    runWorld(this, session);
    return session.world;
  }

  /** This tick's input as `world.tick` takes it, for a state that ticks its world itself. */
  playerInput(): PlayerInput {
    return readPlayerInput(this.input);
  }

  /** Has the editor's panel show a manager that this state ticks, in place of its world. */
  showInEditor(manager: ComponentManager): void {
    this[SHOWN] = manager;
  }

  /** Releases a resource when the state exits. Returns the resource. */
  own<T extends Resource>(resource: T): T {
    return this.scope.own(resource);
  }

  /** Draws `scene` through `camera`. Override it for post-processing or split screens. */
  draw(renderer: WebGLRenderer): void {
    const { scene } = this[PICTURE];
    if (!scene) return;
    const { camera } = this;
    fitAspect(camera, renderer.domElement.width / renderer.domElement.height);
    renderer.clearDepth();
    renderer.render(scene, camera);
  }

  /** Fills an element that lies over the canvas, just before `onEnter`. Skipped without a screen. */
  ui?(root: HTMLElement): unknown;

  #hasOwner(resource: object): boolean {
    const parent: State = this.parent;
    return this.scope.owns(resource) || (parent !== this && parent.#hasOwner(resource));
  }
}

/** Has a state run a world, in place of any earlier one. */
export function runWorld(state: State, running: RunningWorld): void {
  state[SESSION]?.dispose();
  state[SESSION] = running;
  if (running.view) state.scene.add(running.view);
  if (running.isPlayed) {
    state.pointerLock = true;
    state.touchControls ??= PLAYER_TOUCH_CONTROLS;
  }
}

/** A state that holds states. What it loads outlives each of them. */
export class StateGroup extends State {
  states: States = {};

  readonly #context: StateContext;

  constructor(context: StateContext) {
    super(context);
    this.#context = context;
  }

  /** Loads a state, exits this group's whole stack, and enters the state. An unknown name goes to the parent. */
  changeState(name: string, args?: unknown): void {
    this.#context.request("change", name, args);
  }

  /** Loads a state and enters it over the present one, which pauses. An unknown name goes to the parent. */
  pushState(name: string, args?: unknown): void {
    this.#context.request("push", name, args);
  }

  /** Exits the top state and resumes the one beneath. */
  popState(): void {
    this.#context.requestPop();
  }
}

/** The root group, which holds the game's `states`. It is its own parent. */
export class MasterState extends StateGroup {}
