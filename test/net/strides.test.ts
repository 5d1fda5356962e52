// A server plays the ticks between two snapshots in one go, and its clients send their inputs likewise.
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../src/core/limits.js";
import { InputSender } from "../../src/net/client/input-sender.js";
import { decodeClientPackets } from "../../src/net/protocol.js";
import { startTicker } from "../../src/net/server/ticker.js";
import { IDLE } from "../../src/world/player-input.js";
import { simulateNet } from "../support/simulated-net.js";

const TICKS = 400;

/** A player rests until its queue has been trimmed, and then runs in circles. */
async function run(options) {
  const net = await simulateNet([], options);
  const { client, seat } = await net.join();
  net.run(TICKS);
  const circling = { moveY: 1, turnYaw: 0.05 };
  net.run(60, circling);
  const yaws: number[] = [];
  net.host.world.on("tick", () => yaws.push(seat.player.yaw));
  const before = net.packetsToHost;
  let latency = 0;
  for (let tick = 0; tick < TICKS; tick++) {
    net.step(circling);
    latency += client.stats.latency / TICKS;
  }
  const stalls = yaws.filter((yaw, index) => yaw === yaws[index - 1]).length;
  return { ...client.stats, latency, stalls, ticks: yaws.length, packets: net.packetsToHost - before };
}

test.each([
  [0, 0],
  [45, 10],
  [100, 30],
])(
  "with %i ms of delay and %i of jitter, strides halve the packets and cost a player nothing",
  async (delay, jitter) => {
    const [single, paired] = [await run({ delay, jitter }), await run({ delay, jitter, strides: true })];
    expect([single.packets, paired.ticks]).toEqual([TICKS, TICKS]);
    expect(paired.packets).toBeLessThan(0.52 * TICKS);
    expect(paired.corrections).toBe(0);
    expect(paired.stalls).toBeLessThanOrEqual(single.stalls);
    expect(paired.latency).toBeLessThan(single.latency + 0.002);
  },
);

function sender() {
  const sent: number[][] = [];
  const sequencesIn = (bytes) => decodeClientPackets(bytes).map((packet: any) => packet.sequence);
  const inputs = new InputSender({ strideTicks: 2 }, (bytes) => sent.push(sequencesIn(bytes)));
  const add = (sequence, input = IDLE) => inputs.add({ kind: "input", epoch: 1, sequence, viewTick: 0, input });
  return { sent, inputs, add };
}

test("an input waits only if it will be played before the end of a stride, and not for a client that has stopped", () => {
  const { sent, inputs, add } = sender();
  for (const sequence of [1, 2, 3]) add(sequence);
  inputs.hear(1);
  for (const sequence of [4, 5, 6]) add(sequence);
  inputs.hear(3);
  inputs.hear(5);
  expect(sent).toEqual([[1], [2], [3], [4, 5]]);
  inputs.hear(5);
  expect(sent.at(-1)).toEqual([6]);
});

test("inputs that would be too large together go apart", () => {
  const { sent, inputs, add } = sender();
  const down = Array.from({ length: LIMITS.inputActions }, () => "a".repeat(LIMITS.actionLength));
  inputs.hear(1);
  for (const sequence of [2, 3]) add(sequence, { ...IDLE, down, pressed: down });
  expect(sent).toEqual([[2], [3]]);
});

test("a ticker keeps its rate in strides, runs each when its last tick is due, and stops in the middle of one", () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const start = performance.now();
  const times: number[] = [];
  const stop = startTicker(
    50,
    () => times.push(performance.now() - start) === 6 && stop(),
    () => 2,
  );
  vi.advanceTimersByTime(1000);
  expect(times).toEqual([20, 60, 60, 100, 100, 140]);
});
