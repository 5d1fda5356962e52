export type { KeyEvent, MouseButtonEvent, MouseMoveEvent } from "../app/state-events.js";
export { Cache, type Handle } from "../core/cache.js";
export { Clock, Stopwatch } from "../core/clock.js";
export { GuffError, type Warning } from "../core/errors.js";
export { Random } from "../core/random.js";
export { Scope } from "../core/scope.js";
export type { EntityKeys } from "../level/entity-keys.js";
export type { ConvexHull, Level, LevelKind, LevelModel, LevelVisibility, TriangleMesh } from "../level/level.js";
export type { LevelRenderer, LevelRendererOptions, LightSample, Spawn } from "../level/level.js";
export type { Assets } from "../game/assets.js";
export type { StateContext } from "../game/context.js";
export { createGame, type GameOptions } from "../game/create-game.js";
export type { AssetLoader, Plugin, PluginContext } from "../game/plugin.js";
export type { Game } from "../game/runtime.js";
export { MasterState, State, StateGroup, type States } from "../game/state.js";
export type { Mixer, Music, Playback, Playlist, PlayOptions, Sound, SoundOptions } from "../toolkit/audio/index.js";
export { type CameraRig, FreeCamera, OrbitCamera, TrackingCamera } from "../toolkit/cameras/index.js";
export type { Config, ConfigInput } from "../toolkit/config/config.js";
export type { Files, FileSource } from "../toolkit/files/types.js";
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
export type { Component } from "../components/component.js";
export { defineComposite } from "../components/composite.js";
export { type ComponentOf, defineComponent, type Definition } from "../components/definition.js";
export { t } from "../components/types/t.js";
export { defineEntity, type EntityOf } from "../world/define-entity.js";
export type { Entity, EntityDefinition, EntitySelf, Place, PlayerInput } from "../world/world.js";
export { exact } from "../world/exact.js";
export { steerPlayer } from "../world/steer-player.js";
export { withLooks } from "../world/with-looks.js";
export type { World, WorldEvents, WorldOptions } from "../world/world.js";
export { WorldTrace } from "../world/world.js";
export type { StateWorldOptions } from "../game/world-session.js";
export type { EntityView, ViewContext } from "../world/view/entity-view.js";
export { hashWorld } from "../world/replays/hash-world.js";
export { playReplay, type ReplayResult } from "../world/replays/play-replay.js";
export { Recorder } from "../world/replays/recorder.js";
export { SaveSlot } from "../world/saves/save-slot.js";
export { saveWorld } from "../world/saves/save-world.js";
