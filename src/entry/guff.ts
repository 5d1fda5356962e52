export type { KeyEvent, MouseButtonEvent, MouseMoveEvent } from "../app/state-events.js";
export { Cache, type Handle } from "../core/cache.js";
export { Clock, Stopwatch } from "../core/clock.js";
export type { Assets } from "../game/assets.js";
export type { StateContext } from "../game/context.js";
export { createGame, type GameOptions } from "../game/create-game.js";
export type { AssetLoader, Plugin, PluginContext } from "../game/plugin.js";
export type { Game } from "../game/runtime.js";
export { MasterState, State, StateGroup, type States } from "../game/state.js";
export type { Mixer, Music, Playback, Playlist, PlayOptions, Sound, SoundOptions } from "../toolkit/audio/index.js";
export { type CameraRig, FreeCamera, OrbitCamera, TrackingCamera } from "../toolkit/cameras/index.js";
export type { Config, ConfigInput } from "../toolkit/config/config.js";
export type { Bindings, Device, Input, TouchControls } from "../toolkit/input/index.js";
export {
  Box3,
  Euler,
  Frustum,
  MathUtils,
  Matrix3,
  Matrix4,
  Plane,
  Quaternion,
  Ray,
  Sphere,
} from "../toolkit/math/index.js";
export { Vector2, Vector3, Vector4 } from "../toolkit/math/index.js";
export { boxInFrustum, type Containment, cubeInFrustum, frustumOf, sphereInFrustum } from "../toolkit/math/index.js";
export type { Model } from "../toolkit/models/index.js";
export type { Anchor, Font, Overlay, Text, TextOptions } from "../toolkit/text/index.js";
export type { StateWorldOptions } from "../game/world-session.js";
export { hashWorld } from "../world/replays/hash-world.js";
export type { ReplayOptions, ReplayResult } from "../world/replays/play-replay.js";
export { Recorder } from "../world/replays/recorder.js";
export { SaveSlot } from "../world/saves/save-slot.js";
export { saveWorld } from "../world/saves/save-world.js";
export type { ContinueOptions } from "../world/saves/continue-world.js";
export { continueWorld, loadWorld, playReplay } from "../game/worlds.js";
export { stock } from "../stock/index.js";
export { Player } from "../stock/player.js";
export * from "../world/public.js";
