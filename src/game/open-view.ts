import { type Camera, type Object3D, PerspectiveCamera, type Scene } from "three";
import { lazyCode } from "../core/lazy-code.js";
import type { FinishPrograms } from "../level/level.js";
import type { Media } from "../world/view/media.js";
import type { WorldView, WorldViewOptions } from "../world/view/world-view.js";
import type { Files } from "../toolkit/files/types.js";
import { compilePrograms } from "../toolkit/graphics/compile-programs.js";
import type { World } from "../world/world.js";
import type { Assets } from "./assets.js";
import { touchLayerOf } from "./browser/html-layers.js";
import type { GameScreen, GameServices } from "./context.js";

interface ViewOwner {
  readonly game: GameServices;
  readonly assets: Assets;
  readonly camera: Camera;
  readonly scene: Scene;
}

/** Loads a world's view, with a state's models, textures and sounds. */
export async function openView(
  world: World,
  owner: ViewOwner,
  options: WorldViewOptions & { files?: Files },
): Promise<WorldView> {
  const { assets, game, camera, scene } = owner;
  const { WorldView, withoutLevels } = await lazyCode("drawing worlds", import("../world/view/world-view.js"));
  const media: Media = {
    files: game.files,
    audio: game.audio,
    // A world with nobody in it is a backdrop, as of a menu.
    defersAudio: world.players.length === 0,
    model: (path) => assets.model(path),
    texture: (path) => assets.texture(path),
    sound: (path) => assets.sound(path),
    music: (path) => assets.music(path),
  };
  const { files = game.files, ...settings } = options;
  const overlay = (game.screen && touchLayerOf(game.screen.canvas)?.parentElement) ?? undefined;
  const { screen } = game;
  // A program depends on what it draws to, which post-processing changes.
  const asInPlay = (work: () => void): void => screen?.drawScenes(() => withoutLevels(scene, work));
  const onPrograms = (object: Object3D, finish: FinishPrograms): void => {
    if (!screen) return;
    asInPlay(() => compilePrograms(screen.renderer, object, camera, scene));
    void finish(screen.renderer, camera, scene, asInPlay);
  };
  // Other files than the game's may be closed before late images have come.
  const firstCamera = screen && files === game.files ? throughPlayersEyes(world, camera, screen) : undefined;
  const view = await WorldView.load(world, files, { ...settings, overlay, media, onPrograms, firstCamera });
  try {
    // Now, while the view that it replaces still holds the programs that they share.
    if (screen) asInPlay(() => view.compile(screen.renderer, camera, scene));
  } catch (error) {
    view.dispose();
    throw error;
  }
  return view;
}

/** The camera as the view will place it, unless the state takes it over. Undefined without a player or a perspective. */
function throughPlayersEyes(world: World, camera: Camera, { width, height }: GameScreen): Camera | undefined {
  const player = world.players.at(0);
  if (!player || !(camera instanceof PerspectiveCamera) || height === 0) return undefined;
  const eyes = new PerspectiveCamera(camera.getEffectiveFOV(), width / height);
  player.eye(eyes.position);
  eyes.rotation.set(player.pitch, player.yaw, 0, "YXZ");
  return eyes;
}

const compiledViews = new WeakSet<WorldView>();

/** Call it before each frame. By a view's first, the scene has the fog and lights that its programs depend on. */
export function compileOnce(view: WorldView, { game: { screen }, camera, scene }: ViewOwner): void {
  if (!screen || compiledViews.has(view)) return;
  compiledViews.add(view);
  screen.drawScenes(() => view.compile(screen.renderer, camera, scene));
}
