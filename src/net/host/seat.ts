import type { Entity } from "../../world/world.js";
import type { Connection } from "./connection.js";

/** One client's place on a host. It outlasts levels and broken links. */
export interface Seat {
  readonly id: number;
  /** One short line of text. */
  readonly name: string;
  /** Null while its client loads a level. */
  readonly player: Entity | null;
  readonly connected: boolean;
}

/** What stands behind `Seat`. */
export class HeldSeat implements Seat {
  readonly id: number;
  readonly name: string;
  player: Entity | null = null;
  connection: Connection | undefined = undefined;
  /** How many `level` packets it has been sent. */
  epoch = 0;
  /** How many of its messages have arrived. */
  heard = 0;

  constructor(id: number, name: string) {
    this.id = id;
    this.name = name;
  }

  get connected(): boolean {
    return this.connection !== undefined;
  }
}
