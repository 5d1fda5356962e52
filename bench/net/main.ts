// Usage: npm run bench:net -- [--check] [--rooms N] [--beside FOLDER], where FOLDER is a built checkout of 8789c3a.
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { openFiles } from "guff/node";
import { partsOf } from "../../src/game/worlds.js";
import { startTicker } from "../../src/net/server/ticker.js";
import { prepareLevel } from "../../src/world/build-world.js";
import { openArenaFolder } from "../../test/support/real-data.js";
import { measureBeside } from "./beside.js";
import { Bot } from "./bot.js";
import type { Reading } from "./server.js";

const MAP = "oa_koth1";
const BOTS_A_ROOM = 32;
const TICK_RATE = 60;
const WARM_UP_MS = 15_000;
const ROUNDS = 6;
const ROUND_MS = 5000;
/** After a full collection, the server hurries through the ticks that it missed. */
const CATCH_UP_MS = 500;
const LONGEST_RUN_MS = 180_000;
const TARGET = { cores: 0.5, bytesPerSecond: 16_000, growthBytes: 1_000_000, shareOfBeside: 0.5 };
/** A server that ticks slowly, or whose players stand about, would be cheap. */
const LEAST = { tickRate: 59, moving: 0.7 };

const { values: flags } = parseArgs({
  options: { check: { type: "boolean" }, rooms: { type: "string", default: "1" }, beside: { type: "string" } },
});
const rooms = Number(flags.rooms);
if (!(Number.isInteger(rooms) && rooms >= 1 && rooms <= 8)) throw new Error("--rooms takes a number from 1 to 8.");

const measuringBeside = flags.beside === undefined ? undefined : measureBeside(flags.beside, rooms);
const source = openArenaFolder();
const server = fork(new URL("server.ts", import.meta.url), [source, MAP]);
const signal = AbortSignal.timeout(LONGEST_RUN_MS);
const answer = async <Answer>(): Promise<Answer> => (await once(server, "message", { signal }))[0];
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

function read({ collects = false } = {}): Promise<Reading> {
  server.send(collects);
  return answer<Reading>();
}

/** The collections that weigh the memory fall between the rounds, so their time is not counted. */
async function measureRound() {
  const before = await read();
  await sleep(ROUND_MS);
  const after = await read();
  const { liveBytes } = await read({ collects: true });
  await sleep(CATCH_UP_MS);
  const seconds = (after.milliseconds - before.milliseconds) / 1000;
  const rates = (key: "bytesSent" | "bytesReceived") =>
    after[key].map((n, at) => (n - (before[key][at] ?? 0)) / seconds);
  return {
    cores: (after.cpuMilliseconds - before.cpuMilliseconds) / 1000 / seconds / rooms,
    tickRate: (after.ticks - before.ticks) / seconds / rooms,
    moving: (after.movingPlayerTicks - before.movingPlayerTicks) / (after.playerTicks - before.playerTicks),
    down: sum(rates("bytesSent")) / bots.length,
    mostDown: Math.max(...rates("bytesSent")),
    up: sum(rates("bytesReceived")) / bots.length,
    players: after.players,
    residentBytes: after.residentBytes,
    liveBytes,
  };
}

const url = await answer<string>();
const level = await prepareLevel(await openFiles([source]), MAP, partsOf({}), { isClient: true });
const bots: Bot[] = [];
const stopBots = startTicker(TICK_RATE, () => bots.forEach((bot) => bot.tick()));
while (bots.length < rooms * BOTS_A_ROOM) {
  signal.throwIfAborted();
  bots.push(await Bot.join(url, level, `room-${Math.floor(bots.length / BOTS_A_ROOM)}`, bots.length));
}
await sleep(WARM_UP_MS);
const rounds: Awaited<ReturnType<typeof measureRound>>[] = [];
while (rounds.length < ROUNDS) rounds.push(await measureRound());
stopBots();
for (const bot of bots) bot.leave();
server.disconnect();
const beside = await measuringBeside;

const column = (key: keyof (typeof rounds)[number]): number[] => rounds.map((round) => round[key]);
const mean = (key: keyof (typeof rounds)[number]): number => sum(column(key)) / ROUNDS;
const kilo = (bytes: number): string => (bytes / 1000).toFixed(1);
const mega = (bytes: number): string => (bytes / 1e6).toFixed(2);
const mostDown = Math.max(...column("mostDown"));
const growth = rounds.at(-1)!.liveBytes - Math.min(...column("liveBytes"));
const othersMoved = sum(bots.map((bot) => bot.othersMoved)) / sum(bots.map((bot) => bot.snapshots));
const allStayed = column("players").every((count) => count === bots.length);
const slowestRate = Math.min(mean("tickRate"), beside?.tickRate ?? Infinity);
const isFair = allStayed && slowestRate >= LEAST.tickRate && mean("moving") >= LEAST.moving;
const share = beside ? mean("cores") / beside.cores : 0;
const isCheap = mean("cores") < TARGET.cores && share <= TARGET.shareOfBeside;
const met = isFair && isCheap && mostDown < TARGET.bytesPerSecond && growth < TARGET.growthBytes;

console.log(`${rounds.at(-1)!.players} of ${bots.length} bots on ${MAP}, in ${rooms} room(s).`);
console.log(`Ticks a second: ${mean("tickRate").toFixed(1)} (least: ${LEAST.tickRate}).`);
console.log(`Share of bots moving: ${mean("moving").toFixed(2)} (least: ${LEAST.moving}).`);
console.log(`Others who move in a snapshot: ${othersMoved.toFixed(1)}.`);
console.log(`Cores a room: ${mean("cores").toFixed(3)} (target: under ${TARGET.cores}).`);
console.log(`Rooms a core: ${(1 / mean("cores")).toFixed(1)}.`);
console.log(
  `To a client: ${kilo(mean("down"))} kB/s, at most ${kilo(mostDown)} (target: under ${kilo(TARGET.bytesPerSecond)}).`,
);
console.log(`From a client: ${kilo(mean("up"))} kB/s.`);
console.log(
  `Live memory, MB: ${column("liveBytes").map(mega).join(", ")} (target: grows under ${mega(TARGET.growthBytes)}).`,
);
console.log(`Resident memory: ${mega(rounds.at(-1)!.residentBytes)} MB.`);
if (beside) {
  const { cores, tickRate, bytesPerSecond } = beside;
  console.log(
    `Beside it: ${cores} cores a room, ${tickRate} ticks a second, ${kilo(bytesPerSecond)} kB/s to a client.`,
  );
  console.log(`Share of its processor time: ${share.toFixed(2)} (target: at most ${TARGET.shareOfBeside}).`);
}
console.log(met ? "Targets met." : "A target was missed.");
if (!met && flags.check) process.exitCode = 1;
