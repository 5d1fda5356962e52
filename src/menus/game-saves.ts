import type { SaveQuestion } from "../world/saves/save-slot.js";
import { SaveSlots } from "../world/saves/save-slots.js";
import { saveWorld } from "../world/saves/save-world.js";
import type { World } from "../world/world.js";

/** A game's slots, which also know how the latest save went, so that a menu can tell what would be lost. */
export class GameSaves extends SaveSlots {
  /** The latest save that this page made or continued, to try again from even if it could not be stored. */
  last: Uint8Array | undefined;
  /** Why the latest save was not stored. */
  problem: unknown;
  /** How long each world had been played when it was last stored. */
  readonly #storedAt = new WeakMap<World, number>();

  /** @internal */
  constructor(name: string, count: number | undefined, ask: (question: SaveQuestion) => Promise<boolean>) {
    super(name, { count, ask });
  }

  override async save(slot: string | number, world: World): Promise<void> {
    const time = world.totalTime;
    const storing = super.save(slot, world);
    // It may fail before it is awaited.
    storing.catch(() => {});
    try {
      this.last = await saveWorld(world);
      await storing;
    } catch (error) {
      this.problem = error;
      throw error;
    }
    this.problem = undefined;
    this.#storedAt.set(world, time);
  }

  /** Whether leaving a world would lose play. Once every player is dead, only a save that failed is a loss. */
  hasUnsaved(world: World): boolean {
    if (world.players.every(({ state }) => state === "dead")) return this.problem !== undefined;
    return this.#storedAt.get(world) !== world.totalTime;
  }

  /** @internal */
  noteContinued(world: World, save: Uint8Array): void {
    this.last = save;
    this.#storedAt.set(world, world.totalTime);
  }
}
