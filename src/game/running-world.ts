import type { WorldView } from "../world/view/world-view.js";
import type { World } from "../world/world.js";

/** A world as a state runs it, be it the state's own or a server's. */
export interface RunningWorld {
  readonly world: World;
  readonly view: WorldView | undefined;
  /** Whether the state's input goes to a player. */
  readonly isPlayed: boolean;
  /** Only a world on a server has it. */
  readonly connection?: { readonly status: string; readonly error: Error | undefined };
  beforeTick?(): void;
  afterTick(): void;
  /** Only a world that goes on while its state is covered has it. */
  tickCovered?(): void;
  frame(delta: number, alpha: number): void;
  dispose(): void;
}
