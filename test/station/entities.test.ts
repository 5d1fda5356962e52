import { readFileSync } from "node:fs";
import type { World } from "guff";
import { openProject } from "guff/node";
import { continueWorld, loadWorld } from "guff/quake3";
import { afterAll, expect, test } from "vitest";
import { PROJECT } from "./play-through.js";

const project = await openProject(PROJECT, { draft: true });
afterAll(() => project.dispose());

const open = (map: string) => loadWorld(project.files, `maps/${map}.bsp`, { entities: project.entities });

function wait(world: World, seconds: number) {
  for (let tick = 0; tick < seconds * 60; tick++) world.tick();
}

test("the hall drains once both valves are open, in either order", async () => {
  const world = await open("intake");
  const flood = world.find("flood")!;
  world.find("drain_valve")!.send("use");
  wait(world, 10);
  expect([flood.state, flood.position.y]).toEqual(["still", 0]);

  world.find("main_valve")!.send("use");
  wait(world, 15);
  expect(flood.state).toBe("drained");
  expect(flood.position.y).toBeCloseTo(-(flood.config.height as number));
});

test("a hoist that left without the player comes back when its valve is closed", async () => {
  const world = await open("turbines");
  const states = [1, 2].map(() => {
    world.find("hoist_valve")!.send("use");
    wait(world, 12);
    return world.find("hoist")!.state;
  });
  expect(states).toEqual(["raised", "lowered"]);
  expect(world.find("hoist")!.position.y).toBeCloseTo(0);
});

test("an undisturbed robot visits every corner of its round", async () => {
  const world = await open("turbines");
  const robot = world.find("guard")!;
  const visited = new Set();
  for (let second = 0; second < 60; second++) {
    wait(world, 1);
    visited.add(robot.data.corner);
  }
  expect(robot.state).toBe("patrol");
  expect(visited.size).toBe(world.all("path_corner").length);
});

test("a medkit waits for a player who is hurt", async () => {
  const world = await open("turbines");
  const [medkit] = world.all("station_medkit");
  world.remove(world.find("guard")!);
  world.player.teleport(medkit.position.clone().setY(medkit.position.y + 0.4));
  wait(world, 0.5);
  expect(medkit.removed).toBe(false);

  world.damage(world.player, 50);
  wait(world, 0.5);
  expect([medkit.removed, world.player.data.health]).toEqual([true, 90]);
});

test("a save of the first release opens whole, in the middle of a fight", async () => {
  const save = readFileSync(new URL("../fixtures/station-save-v1.json", import.meta.url));
  const world = await continueWorld(project.files, save, { entities: project.entities });
  expect(world.warnings.filter(({ code }) => code !== "map-changed")).toEqual([]);
  expect(world.player.data).toMatchObject({ health: 90, shots: 2 });
  expect([world.find("guard")!.data.health, world.find("key")!.config.item]).toEqual([45, "gate key"]);
  wait(world, 0.75);
  expect(world.player.data).toMatchObject({ health: 75, weapon: "pulse gun" });
  expect(world.player.data.attacker === world.find("guard")).toBe(true);
});
