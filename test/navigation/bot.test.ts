import { defineEntity, loadWorld, Player, t, Vector3 } from "guff";
import { Bot } from "guff/navigation";
import { openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { box, sceneBytes } from "../support/scenes.js";
import { simulateNet } from "../support/simulated-net.js";
import { filesOf, hall, stand, wallWithGap } from "./course.js";

const bytes = filesOf({ brushes: hall(...wallWithGap(128, 224)) }, "-256 0 24.125")["maps/course.bsp"];
const files = await openFiles([{ "maps/one.bsp": bytes, "maps/two.bsp": bytes }]);

test("a bot walks round a wall while it looks elsewhere, and goes on in the next level", async () => {
  using world = await loadWorld(files, "one");
  const bot = new Bot(files, Player);
  const [goTo, lookAt] = [stand(256, 0), new Vector3(-10, 6, 4)];
  expect(bot.steer(world.player, { goTo })).toMatchObject({ moveX: 0, moveY: 0 });

  for (const map of ["one", "two"]) {
    if (map === "two") void world.changeLevel(map);
    await bot.ready(world);
    const { player } = world;
    for (let tick = 0; tick < 240; tick++) world.tick(bot.steer(player, { goTo, lookAt }));
    expect(world.level.path).toBe(`maps/${map}.bsp`);
    expect(player.position.distanceTo(goTo)).toBeLessThan(0.5);
    expect(player.forward().angleTo(lookAt.clone().sub(player.eye()))).toBeLessThan(0.01);
  }
});

test("a bot presses what it newly holds, stands without a way, and refuses what is no point", async () => {
  const Counting = defineEntity({
    name: "player",
    with: [Player],
    data: { held: t.integer(), presses: t.integer() },
    tick({ data, input }) {
      data.held += Number(input.down.includes("fire"));
      data.presses += Number(input.pressed.includes("fire"));
    },
  });
  using world = await loadWorld(files, "one", { entities: [Counting] });
  const bot = new Bot(files, Counting);
  await bot.ready(world);
  const { player } = world;
  for (const hold of [["fire"], ["fire"], [], ["fire"]]) world.tick(bot.steer(player, { hold, goTo: stand(9000, 0) }));
  expect({ ...player.data }).toMatchObject({ held: 3, presses: 2 });
  expect([player.position.x, Math.abs(player.position.z)]).toEqual([-8, 0]);
  expect(() => bot.steer(player, { goTo: player })).toThrow("entity's position");
});

test("a bot finds its way on a client", async () => {
  const net = await simulateNet([], { files, map: "maps/one.bsp" });
  const { client, seat } = await net.join();
  const bot = new Bot(files, Player);
  const goTo = stand(256, 0);
  await bot.ready(client.world);
  for (let tick = 0; tick < 300; tick++) net.step(bot.steer(client.player, { goTo }));
  expect(seat.player.position.distanceTo(goTo)).toBeLessThan(0.5);
});

test("a sea that reaches the horizon leaves the ways on its island as fine as they were", async () => {
  const island = sceneBytes([
    box([-8, -1, -8], [8, 0, 8]),
    box([-8, 0, -0.2], [2.9, 3, 0.2]),
    box([4.3, 0, -0.2], [8, 3, 0.2]),
    box([-2000, -9, -2000], [2000, -2, 2000], { name: "Sea-water" }),
    { translation: [-4, 0, 4], extras: { classname: "info_player_start" } },
  ]);
  using own = await openFiles([{ "maps/island.glb": island }]);
  using world = await loadWorld(own, "island");
  const bot = new Bot(own, Player);
  await bot.ready(world);
  const goTo = new Vector3(-4, 0.75, -4);
  for (let tick = 0; tick < 240; tick++) world.tick(bot.steer(world.player, { goTo }));
  expect(world.player.position.distanceTo(goTo)).toBeLessThan(0.5);
});
