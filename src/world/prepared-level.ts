import type { Component } from "../components/component.js";
import type { Cell } from "../components/runtime/cell.js";
import type { Warning } from "../core/errors.js";
import type { EntityKeys } from "../level/entity-keys.js";
import type { OpenLevel } from "../level/open-level.js";
import type { Files } from "../toolkit/files/types.js";
import type { GameParts } from "./game-parts.js";
import type { SystemDefinition } from "./systems/define-system.js";
import type { Wiring } from "./wiring/wiring.js";
import type { World } from "./world.js";

/** What a level's entities were known by before its wiring file moved any. */
export interface Arrangement {
  readonly labels: ReadonlyMap<Component, string>;
  /** Of those that were moved, so that a save still knows them. */
  readonly places: ReadonlyMap<Cell, string>;
}

/** A level with all that a game's worlds share of it. `buildWorld` makes worlds from it without waiting. */
export interface PreparedLevel extends OpenLevel {
  /** Where it came from, and where the next level is looked for. */
  readonly files: Files;
  readonly parts: GameParts;
  readonly wiring: Wiring | undefined;
  /** Adds, moves and removes entities as the wiring file says. Absent where it says nothing of that. */
  arrange?(world: World, wiring: Wiring, drawn: Map<Cell, EntityKeys | undefined>): Arrangement;
  /** What was wrong with the level's file and its wiring file. */
  readonly warnings: readonly Warning[];
  /** What each system's `prepare` gave, in the order that the systems start. */
  readonly shared: ReadonlyMap<SystemDefinition, unknown>;
  readonly isClient: boolean;
}
