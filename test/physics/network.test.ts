import { physics } from "guff/physics";
import { openFiles } from "guff/quake3";
import { expect, test, vi } from "vitest";
import { simulateNet } from "../support/simulated-net.js";
import { withCode } from "../support/worlds.js";
import { at, Crate, entities, origin, yard } from "./yard.js";

async function host(placed) {
  return simulateNet([], {
    files: await openFiles([yard(placed)]),
    map: "maps/yard.bsp",
    entities,
    delay: 50,
    jitter: 10,
  });
}

test("two clients push one crate, and both see it rest where the host has it", async () => {
  const net = await host([{ classname: "crate", targetname: "crate", origin: origin(2, 0.5, 0.5), mass: "100" }]);
  const guests = [await net.join(), await net.join()];
  net.run(60, { moveY: 1 }, { moveY: 1 });
  net.run(150);
  const crate = net.host.world.find("crate")!;
  expect(crate.position.x).toBeGreaterThan(3.5);
  for (const { client } of guests) {
    const seen = client.world.find("crate");
    expect([seen.position.toArray(), seen.quaternion.toArray()]).toEqual([
      crate.position.toArray(),
      crate.quaternion.toArray(),
    ]);
    expect(() => client.world.system(physics)).toThrow(withCode("unknown-system"));
  }
  net.host.world.dispose();
});

test("a client predicts its walk along a turned body with no correction", async () => {
  const net = await host([{ classname: "func_physics", targetname: "slab", box: [2, 0, -2, 3, 2, 2], mass: "100000" }]);
  net.host.world.find("slab")!.yaw = 0.5;
  const { client, seat } = await net.join();
  net.run(60);
  const { corrections } = client.stats;
  net.run(50, { moveY: 1 });
  net.run(60);
  expect(Math.abs(seat.player.position.z)).toBeGreaterThan(1);
  expect(client.stats.corrections).toBe(corrections);
  net.host.world.dispose();
});

test("a tumbling body is shown turning evenly, and sleeping ones cost no traffic", async () => {
  const net = await host([]);
  const { client, hostEnd } = await net.join();
  const { world } = net.host;
  const send = vi.spyOn(hostEnd, "send");
  const bytesIn = (ticks) => {
    send.mockClear();
    net.run(ticks);
    return send.mock.calls.reduce((sum: number, [bytes]: any) => sum + bytes.length, 0);
  };
  net.run(120);
  const empty = bytesIn(60);
  const crates = Array.from({ length: 30 }, (_, index) => {
    return world.spawn(Crate, {
      position: at(3 + (index % 6) * 2, 20, 2 * Math.floor(index / 6)),
      config: { spinDamping: 0 },
    });
  });
  world.system(physics).setSpin(crates[0], at(6, 0, 0));
  net.run(20);
  const seen = client.world.manager.get(crates[0].id);
  for (let tick = 0; tick < 50; tick++) {
    const before = seen.quaternion.clone();
    net.step();
    expect(before.angleTo(seen.quaternion)).toBeCloseTo(0.1, 1);
  }
  net.run(400);
  expect(bytesIn(60)).toBeLessThanOrEqual(empty);
  world.dispose();
});

test("a carried crate keeps up with its holder's own view, but stays out of walls", async () => {
  const net = await host([{ classname: "crate", targetname: "crate", origin: origin(2, 0.5, 0) }]);
  const { client } = await net.join();
  net.run(30);
  for (const input of [{ turnPitch: -0.5 }, { pressed: ["use"] }, { turnPitch: 0.5 }]) net.run(1, input);
  net.run(60);
  const [crate, player] = [client.world.find("crate"), client.world.player];
  for (let tick = 0; tick < 30; tick++) {
    net.run(1, { moveY: 1 });
    expect(crate.position.x - player.position.x).toBeCloseTo(1.87, 1);
  }
  for (let tick = 0; tick < 90; tick++) {
    net.run(1, { moveY: 1 });
    expect(crate.position.x).toBeLessThan(15.6);
  }
  net.host.world.dispose();
});
