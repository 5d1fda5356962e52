import { defineEntity, steerPlayer, t } from "guff";
import { expect, test } from "vitest";
import { Random } from "../../src/core/random.js";
import { Contents } from "../../src/level/flags.js";
import { emptyHall, Guest, hallHost, play } from "../support/hosts.js";
import { at, cube } from "../support/worlds.js";

test("input that comes faster gains no speed, and loses no turn", async () => {
  const host = await hallHost();
  const [honest, hasty, turning] = [1, 2, 3].map(() => new Guest(host).ready());
  play(host, 150, (tick) => {
    honest.input({ moveY: 1 });
    for (let extra = 0; extra < 3; extra++) hasty.input({ moveY: 1000 });
    if (tick === 0) for (let extra = 0; extra < 100; extra++) turning.input({ turnYaw: 0.01 });
  });
  expect(honest.player.position.x).toBeGreaterThan(20);
  expect(hasty.player.position.x).toBeCloseTo(honest.player.position.x, 9);
  expect(turning.player.yaw - honest.player.yaw).toBeCloseTo(1);
});

test("however unevenly inputs arrive, each leaves the player just where it would in a world of its own", async () => {
  const [host, alone] = [await hallHost({ snapshotTicks: 1 }), await emptyHall({ players: 1 })];
  const guest = new Guest(host).ready();
  const random = new Random(1);
  const expected = [alone.player.position.clone()];
  let owed = 0;
  for (let tick = 0; tick < 300; tick++) {
    owed++;
    for (const arrives = random.next() < 0.3; arrives && owed > 0; owed--) {
      const input = { moveY: 1, turnYaw: 0.03, pressed: guest.sequence % 50 === 0 ? ["jump"] : [] };
      guest.input(input);
      alone.tick(input);
      expected.push(alone.player.position.clone());
    }
    host.tick();
    expect(guest.player.position).toEqual(expected[guest.last("snapshot").ack]);
  }
  expect(guest.last("snapshot").ack).toBeGreaterThan(270);
});

test("nobody hangs in the air by keeping silent", async () => {
  const host = await hallHost();
  const guest = new Guest(host).ready();
  guest.player.teleport(at(0, 10, 0));
  play(host, 100, (tick) => tick % 20 === 0 && guest.input());
  expect(guest.player.onGround).toBe(true);
});

test.each([
  ["a long stall, in a run", 40, { moveY: 1, turnYaw: 0.05 }],
  ["a short stall, at rest", 8, {}],
])("the delay from %s is given back", async (_, stall, input) => {
  const host = await hallHost();
  const guest = new Guest(host).ready();
  play(host, 20, () => guest.input(input));
  play(host, stall);
  for (let late = 0; late < stall; late++) guest.input(input);
  play(host, 10, () => guest.input(input));
  expect(guest.last("snapshot").queued).toBeGreaterThanOrEqual(stall);
  play(host, 260, () => guest.input(input));
  expect(guest.last("snapshot").queued).toBe(1);
});

const Runner = defineEntity({
  name: "runner",
  body: { box: cube(0.2), solid: true },
  tick: (self) => void (self.position.z += 0.25),
});

const Gunner = defineEntity({
  name: "player",
  body: { box: cube(0.4), solid: true },
  data: { aim: t.double(), hit: t.ref(), boxHit: t.ref(), farHit: t.ref(), occupant: t.ref() },
  tick(self, step) {
    steerPlayer(self, step);
    if (!self.input.pressed.includes("fire")) return;
    const { world, data } = self;
    const to = at(5, 0.5, data.aim);
    data.hit = world.traceRay(self.eye(), to, { ignore: self }).entity;
    data.boxHit = world.traceBox(self.eye(), to, cube(0.05), { ignore: self }).entity;
    data.occupant = world.traceBox(self.position, self.position, cube(5.5), {
      ignore: self,
      mask: Contents.body,
    }).entity;
    data.farHit = world.traceRay(at(9, 0.5, data.aim), to, { ignore: self }).entity;
  },
});

async function range() {
  const host = await hallHost({ entities: [Gunner, Runner] });
  const guest = new Guest(host).ready();
  const runner = host.world.spawn(Runner, { position: at(5, 0.5, -15) });
  play(host, 60);
  /** Claims to see one tick, and aims at where the runner was at another. */
  const shoot = (viewTick, aimTick) => {
    guest.player.data.aim = -15 + 0.25 * aimTick;
    guest.input({ pressed: ["fire"] }, { viewTick });
    play(host, 6);
    return guest.player.data.hit;
  };
  return { host, guest, runner, shoot };
}

test("a shot is traced against where the shooter saw its target, and moves nothing", async () => {
  const { host, guest, runner, shoot } = await range();
  expect(shoot(48.5, 48.5)).toBe(runner);
  expect(guest.player.data.boxHit).toBe(runner);
  expect(guest.player.data.farHit).toBeNull();
  expect(runner.position.z).toBe(-15 + 0.25 * 66);
  expect(host.world.near(runner.position, 0.1)).toEqual([runner]);
  expect(shoot(0, 54)).toBeNull();
  expect(shoot(60, 77)).toBeNull();
});

test("a question of room is about the present", async () => {
  const { guest, runner, shoot } = await range();
  guest.player.teleport(at(0, 0.5, 0));
  // The runner is near by now, and was far at this tick.
  shoot(30, 30);
  expect(guest.player.data.occupant).toBe(runner);
});

test("a shot reaches neither the far past nor the future, nor back through a teleport", async () => {
  const { runner, shoot } = await range();
  expect(shoot(5, 5)).toBeNull();
  expect(shoot(1e300, 66)).toBe(runner);
  runner.teleport(at(-9, 0.5, 0));
  expect(shoot(60, 60)).toBeNull();
});
