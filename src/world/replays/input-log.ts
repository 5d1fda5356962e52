import { check } from "../saves/document.js";
import type { PlayerInput } from "../world.js";

const AXES = ["moveX", "moveY", "turnYaw", "turnPitch"] as const;
const ACTIONS = ["down", "pressed"] as const;

type Change = { -readonly [Key in keyof PlayerInput]?: PlayerInput[Key] };

/** From this tick of a level on, counted from 0, a player's input differs so. */
export type InputEntry = [tick: number, player: number, change: Change];

/** What differs from the tick before, which is mostly nothing. */
export function changeOf(before: PlayerInput, now: PlayerInput): Change {
  const change: Change = {};
  for (const axis of AXES) {
    if (!Object.is(before[axis], now[axis])) change[axis] = now[axis];
  }
  for (const key of ACTIONS) {
    const isSame = before[key].length === now[key].length && before[key].every((name, at) => name === now[key][at]);
    if (!isSame) change[key] = [...now[key]];
  }
  return change;
}

/** Gives a level's entries by their tick. */
export function readInputLog(value: unknown, place: string): Map<number, InputEntry[]> {
  const byTick = new Map<number, InputEntry[]>();
  for (const [index, item] of check.list(value, place).entries()) {
    const at = `${place}[${index}]`;
    const [when, player, change] = check.list(item, at);
    const tick = check.count(when, `${at}[0]`);
    if (!byTick.has(tick)) byTick.set(tick, []);
    byTick.get(tick)!.push([tick, check.count(player, `${at}[1]`), readChange(change, `${at}[2]`)]);
  }
  return byTick;
}

function readChange(value: unknown, place: string): Change {
  const record = check.record(value, place);
  const change: Change = {};
  for (const axis of AXES) {
    if (axis in record) change[axis] = check.number(record[axis], `${place}.${axis}`);
  }
  for (const key of ACTIONS) {
    if (!(key in record)) continue;
    change[key] = check.list(record[key], `${place}.${key}`).map((name) => check.text(name, `${place}.${key}`));
  }
  return change;
}
