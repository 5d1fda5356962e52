import type { Warning } from "../core/errors.js";
import type { OpenLevel } from "../level/open-level.js";
import type { Files } from "../toolkit/files/types.js";
import type { GameParts } from "./game-parts.js";
import type { SystemDefinition } from "./systems/define-system.js";
import type { Wiring } from "./wiring/wiring.js";

/** A level with all that a game's worlds share of it. `buildWorld` makes worlds from it without waiting. */
export interface PreparedLevel extends OpenLevel {
  /** Where it came from, and where the next level is looked for. */
  readonly files: Files;
  readonly parts: GameParts;
  readonly wiring: Wiring | undefined;
  /** What was wrong with the wiring file. */
  readonly warnings: readonly Warning[];
  /** What each system's `prepare` gave, in the order that the systems start. */
  readonly shared: ReadonlyMap<SystemDefinition, unknown>;
  readonly isClient: boolean;
}
