import { LIMITS } from "../../core/limits.js";
import type { Kit } from "../../world/campaign/campaign.js";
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
  /** What its player carried out of the last level, until the next player has it. */
  kit: Kit | undefined = undefined;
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

/** Controls, halves of characters, and marks that are unseen or turn the text around. Joiners stay, for emoji and scripts. */
const UNPRINTABLE = /(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]/gu;
const VISIBLE = /[\p{L}\p{N}\p{P}\p{S}]/u;

/** One short line of text, whatever a client asked to be called. */
export function cleanName(name: unknown, fallback: string): string {
  if (typeof name !== "string") return fallback;
  const start = name.slice(0, LIMITS.packetBytes);
  const line = start.replace(/\s/g, " ").replace(UNPRINTABLE, "").replace(/ +/g, " ").trim();
  const short = Array.from(line).slice(0, LIMITS.playerNameLength).join("").trim();
  return VISIBLE.test(short) ? short : fallback;
}

/** The name itself, or else with the lowest number that tells it from the seats'. Letter case tells nothing apart. */
export function distinctName(name: string, seats: readonly Seat[]): string {
  const fold = (text: string): string => text.normalize("NFKC").toLowerCase();
  const taken = new Set(seats.map((seat) => fold(seat.name)));
  let candidate = name;
  for (let number = 2; taken.has(fold(candidate)); number++) {
    const suffix = ` ${number}`;
    const start = Array.from(name).slice(0, LIMITS.playerNameLength - suffix.length);
    candidate = start.join("").trim() + suffix;
  }
  return candidate;
}
