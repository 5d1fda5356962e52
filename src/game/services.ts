import { defineService } from "../core/services.js";
import type { LevelKind } from "../level/level.js";
import type { Mixer } from "../toolkit/audio/types.js";
import type { Config } from "../toolkit/config/config.js";
import type { Files } from "../toolkit/files/types.js";
import type { Textures } from "../toolkit/graphics/textures.js";
import type { Input } from "../toolkit/input/input.js";
import type { GameScreen } from "./context.js";

/** The keys of the services that Guff's own plugins provide. */
export const Services = Object.freeze({
  files: defineService<Files>("files"),
  config: defineService<Config>("config"),
  input: defineService<Input>("input"),
  /** Undefined in a headless game. */
  screen: defineService<GameScreen | undefined>("screen"),
  textures: defineService<Textures>("textures"),
  audio: defineService<Mixer>("audio"),
  /** Add to this list to teach the game's states a file format of levels. */
  levelKinds: defineService<LevelKind[]>("levelKinds"),
});
