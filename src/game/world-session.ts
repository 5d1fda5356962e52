import type { Camera, Scene, WebGLRenderer } from "three";
import type { Warning } from "../core/errors.js";
import type { Scope } from "../core/scope.js";
import type { LevelKind } from "../level/level.js";
import { riseToGround } from "../level/rise-to-ground.js";
import { normalizePath } from "../toolkit/files/paths.js";
import type { Files } from "../toolkit/files/types.js";
import type { Input } from "../toolkit/input/input.js";
import { liveWorld } from "../world/live-world.js";
import type { WorldView, WorldViewOptions } from "../world/view/world-view.js";
import type { Place, World, WorldOptions } from "../world/world.js";
import type { Assets } from "./assets.js";
import type { GameServices } from "./context.js";
import { compileOnce, openView } from "./open-view.js";
import { readPendingTurn, readPlayerInput } from "./player-input.js";
import type { RunningWorld } from "./running-world.js";
import { continueWorld, loadWorld } from "./worlds.js";

/** For a state's `loadWorld`. */
export interface StateWorldOptions
  extends
    Omit<WorldOptions, "signal" | "tickRate" | "levelKinds" | "onProgress">,
    Pick<WorldViewOptions, "flares" | "effects"> {
  /** The bytes of a save to continue. It names its own map. */
  save?: Uint8Array | ArrayBuffer;
  /** False leaves the mouse, the touch screen and the player alone, as for the backdrop of a menu. */
  controls?: boolean;
  /** Where the map and its textures come from. Default: the game's files. */
  files?: Files;
}

/** What a session needs of its state. */
interface Host {
  readonly name: string;
  readonly game: GameServices;
  readonly assets: Assets;
  readonly input: Input;
  readonly camera: Camera;
  readonly scene: Scene;
  draw(renderer: WebGLRenderer): void;
}

export interface SessionRequest {
  readonly host: Host;
  readonly settings: StateWorldOptions;
  /** Enters the state afresh, with the arguments that it had. */
  readonly reenter: () => void;
  /** Shows the loading bar, and ticks nothing, until a load is over. */
  readonly hold: (load: (onProgress: (fraction: number) => void) => Promise<void>) => void;
}

/** What outlives a world whose map has been edited. */
export interface Handover {
  readonly path: string;
  readonly values: World["values"];
  readonly place: Pick<Place, "position" | "yaw" | "pitch"> | undefined;
  /** The whole world, if only the map's light has changed. */
  readonly save: Uint8Array | undefined;
}

type Edit = "changed" | "lit";

interface SessionParts extends SessionRequest {
  readonly map: string;
  readonly scope: Scope;
  readonly onProgress: (fraction: number) => void;
  readonly warn: (warning: Warning) => void;
  /** By the state's name: entered again, it may ask for another map than the one that it had reached. */
  readonly handovers: Map<string, Handover>;
  readonly levelKinds: readonly LevelKind[];
}

/** The share of a load that the world takes. Its view is the rest. */
const WORLD_SHARE = 0.1;
const LARGEST_SEED = 0x7fffffff;
/** The seconds between two tries at a level's view that did not load. */
const RETRY_SECONDS = 3;
/** A save's picture: its longer side in pixels, and its quality as a JPEG. */
const PICTURE = { size: 256, quality: 0.7 };

/** A world that a state runs: it feeds it input, and keeps its view and the camera in step, from level to level. */
export class WorldSession implements RunningWorld {
  readonly world: World;
  view: WorldView | undefined;
  /** Whether the state's input goes to a player. */
  readonly isPlayed: boolean;
  readonly #parts: SessionParts;
  /** The levels that have been edited, or only lit, since this one began to load. */
  readonly #edited: Map<string, Edit>;
  #ticksSeen: number;
  #hasHandedOver = false;
  /** Whether its state has ticked since the last frame: no menu covers it, and the editor does not hold it. */
  #isPlaying = false;
  /** The manager of the level that is shown. A world has one for each level. */
  #shown: World["manager"];
  #viewScope: Scope;
  #showing: Promise<void> | undefined;
  #blindTicks = 0;

  static async open(parts: SessionParts): Promise<WorldSession> {
    const { host, scope } = parts;
    const edited = host.game.screen ? listenForEdits(scope) : new Map<string, Edit>();
    const world = await scope.adopt(openWorld(parts));
    let told = 0;
    const tellWarnings = (): void => {
      while (told < world.warnings.length) parts.warn(world.warnings[told++]);
    };
    tellWarnings();
    // Systems may add more as the world plays.
    scope.own(world.on("tick", tellWarnings));
    parts.onProgress(WORLD_SHARE);
    const session = new WorldSession(world, parts, edited);
    if (host.game.screen) session.view = await showWorld(world, { ...parts, scope: session.#viewScope });
    return session;
  }

  private constructor(world: World, parts: SessionParts, edited: Map<string, Edit>) {
    this.world = world;
    this.#shown = world.manager;
    this.#viewScope = parts.scope.child();
    this.isPlayed = parts.settings.controls !== false && world.players.length > 0;
    this.#parts = parts;
    this.#ticksSeen = world.ticks;
    this.#edited = edited;
    const { campaign } = liveWorld(world);
    campaign.onRequest = () => this.#followWorld();
    campaign.takePicture = () => this.#takePicture();
    // An entity's `start` may have asked already.
    if (campaign.request) this.#followWorld();
  }

  beforeTick(): void {
    this.#ticksSeen = this.world.ticks;
    this.#isPlaying = true;
  }

  /** Ticks the world, unless the state has done so itself. */
  afterTick(): void {
    if (this.world.ticks !== this.#ticksSeen) return;
    if (this.#shown !== this.world.manager) {
      // Nobody should walk blind.
      if (++this.#blindTicks % Math.ceil(RETRY_SECONDS * this.world.manager.tickRate) === 0) this.#followWorld();
      return;
    }
    this.world.tick(this.isPlayed ? readPlayerInput(this.#parts.host.input) : undefined);
  }

  frame(delta: number, alpha: number): void {
    if (this.#shown !== this.world.manager) return;
    const { camera, input } = this.#parts.host;
    const turn = this.isPlayed ? readPendingTurn(input, alpha) : undefined;
    this.view?.update({ delta, alpha, camera, ...turn });
    if (this.view) compileOnce(this.view, this.#parts.host);
    // Only a session that is running hands over, and only once, so that a second save waits for the first to load.
    if (this.#edited.size > 0 && !this.#hasHandedOver) void this.#reloadIfEdited();
    this.#isPlaying = false;
  }

  dispose(): void {
    this.#parts.scope.dispose();
  }

  /** Holds the game until the world has arrived in its next level, and that can be shown. */
  #followWorld(): void {
    this.#parts.hold(async (onProgress) => {
      // A failure is reported here unless the game has asked to hear of it.
      await liveWorld(this.world).campaign.changing;
      await this.world.ready();
      await this.#showLevel(onProgress);
    });
  }

  async #showLevel(onProgress: (fraction: number) => void = () => {}): Promise<void> {
    while (this.#shown !== this.world.manager && !this.#parts.scope.disposed) {
      await (this.#showing ??= this.#replaceView(onProgress).finally(() => (this.#showing = undefined)));
    }
  }

  /** The last picture stays until the next has loaded, so that what they share loads once. */
  async #replaceView(onProgress: (fraction: number) => void): Promise<void> {
    const { host, warn } = this.#parts;
    const { manager, warnings } = this.world;
    for (const warning of warnings) warn(warning);
    if (host.game.screen) {
      const scope = this.#parts.scope.child();
      try {
        this.view = await showWorld(this.world, { ...this.#parts, scope, onProgress });
      } catch (error) {
        scope.dispose();
        throw error;
      }
      this.#viewScope.dispose();
      this.#viewScope = scope;
      host.scene.add(this.view);
    }
    this.#shown = manager;
  }

  async #takePicture(): Promise<string | undefined> {
    const { host, scope } = this.#parts;
    const { screen } = host.game;
    await this.#showLevel();
    if (!screen || !this.view || scope.disposed) return undefined;
    // A canvas holds its picture only until the browser has shown it, so the state draws afresh, without its menus.
    this.view.update({ delta: 0, camera: host.camera });
    screen.renderer.clear();
    screen.drawScenes(() => host.draw(screen.renderer));
    const { width, height } = screen.canvas;
    const scale = Math.min(1, PICTURE.size / Math.max(width, height));
    const small = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
    const context = Object.assign(small.getContext("2d")!, { imageSmoothingQuality: "high" });
    context.drawImage(screen.canvas, 0, 0, small.width, small.height);
    return small.toDataURL("image/jpeg", PICTURE.quality);
  }

  async #reloadIfEdited(): Promise<void> {
    const { host, scope, handovers, reenter } = this.#parts;
    const editOf = () => this.#edited.get(normalizePath(this.world.level.path));
    // The light comes unasked, some time after the edit, so it must neither close a menu nor start the level again.
    if (!editOf() || (editOf() === "lit" && !this.#isPlaying)) return;
    this.#hasHandedOver = true;
    const saving = editOf() === "lit" && import("../world/saves/save-world.js");
    const save = saving
      ? await saving.then(({ saveWorld }) => saveWorld(this.world)).catch(() => undefined)
      : undefined;
    if (scope.disposed) return;
    const { level, players, values } = this.world;
    const player = players.at(0);
    const place = player && { position: player.position.clone(), yaw: player.yaw, pitch: player.pitch };
    handovers.set(host.name, { path: level.path, values, place, save: editOf() === "changed" ? undefined : save });
    reenter();
  }
}

/** What the development server says of levels from now on, by their paths. */
function listenForEdits(scope: Scope): Map<string, Edit> {
  const edited = new Map<string, Edit>();
  for (const edit of ["changed", "lit"] as const) {
    scope.listen(window, `guff:map-${edit}`, ({ detail }: CustomEvent) => {
      if (typeof detail?.path !== "string") return;
      const path = normalizePath(detail.path).replace(/\.map$/, ".bsp");
      if (edited.get(path) !== "changed") edited.set(path, edit);
    });
  }
  return edited;
}

async function openWorld({
  host,
  map,
  settings,
  scope,
  handovers,
  levelKinds,
  onProgress,
}: SessionParts): Promise<World> {
  const { random, tickRate } = host.game;
  const { files = host.game.files, save, seed = random.integer(0, LARGEST_SEED) } = settings;
  const { entities, players } = settings;
  const options = {
    entities,
    players,
    values: settings.values,
    seed,
    tickRate,
    signal: scope.signal,
    levelKinds,
    onProgress: (fraction: number) => onProgress(fraction * WORLD_SHARE),
  };
  const handover = handovers.get(host.name);
  handovers.delete(host.name);
  if (!handover) return save ? continueWorld(files, save, options) : loadWorld(files, map, options);
  if (handover.save) return continueWorld(files, handover.save, options);

  // A save holds the entities of the map as it was before the edit.
  const { path, values, place } = handover;
  const world = await loadWorld(files, path, { ...options, values });
  if (place && world.players.length > 0) {
    world.player.teleport(riseToGround(world.level, place.position, world.player.box), place.yaw);
    world.player.pitch = place.pitch;
  }
  return world;
}

function showWorld(world: World, { host, settings, scope, warn, onProgress }: SessionParts): Promise<WorldView> {
  const { files, flares, effects } = settings;
  const opening = openView(world, host, {
    files,
    flares,
    effects,
    signal: scope.signal,
    onWarning: warn,
    onProgress: (fraction) => onProgress(WORLD_SHARE + fraction * (1 - WORLD_SHARE)),
  });
  return scope.adopt(opening);
}
