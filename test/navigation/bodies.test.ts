// Pathfinders among rigid bodies.
import { Contents, loadWorld } from "guff";
import { navigation, pathfinder, senses } from "guff/navigation";
import { carriable } from "guff/physics";
import { openFiles } from "guff/quake3";
import { expect, onTestFinished, test } from "vitest";
import { at, Crate, entities } from "../physics/yard.js";
import { run } from "../support/worlds.js";
import { block, filesOf, Grunt, hall, LIFT, stand, wallWithGap } from "./course.js";

const DOORWAY = hall(...wallWithGap(-32, 32));
const BRUSH = [{ classname: "func_physics", model: "*1", targetname: "brush" }];

async function open(plan) {
  const files = await openFiles([filesOf(plan)]);
  const world: any = await loadWorld(files, "course", { entities: [Grunt, ...entities], players: 0 });
  onTestFinished(() => world.dispose());
  return world;
}

function walk(world, from, to) {
  const grunt = world.spawn(Grunt, { position: from });
  grunt.send("goTo", to);
  while (world.time < 30 && grunt.data.told === "") world.tick();
  return grunt.data.journey.outcome;
}

test("a brush that is moved out of a doorway is no wall there", async () => {
  const world = await open({ brushes: DOORWAY, models: [[block([-24, -24, 0], [24, 24, 96])]], entities: BRUSH });
  run(world, 10);
  expect(world.system(navigation).findPath(stand(-200, 0), stand(200, 0))).toBeNull();
  world.find("brush").teleport(stand(300, -200, 30));
  expect(walk(world, stand(-200, 0), stand(200, 0))).toBe("arrived");
});

test("a plank that is taken from a chasm is no floor there", async () => {
  const banks = [block([-512, -256, 0], [-256, 256, 160]), block([256, -256, 0], [512, 256, 160])];
  const lava = block([-256, -256, 0], [256, 256, 64], { contents: Contents.lava });
  const plank = [block([-288, -48, 160], [288, 48, 168])];
  const world = await open({ brushes: hall(...banks, lava), models: [plank], entities: BRUSH });
  const findWay = () => world.system(navigation).findPath(stand(-400, 0, 160), stand(400, 0, 160));
  run(world, 10);
  expect(findWay()).not.toBeNull();
  world.find("brush").teleport(stand(0, 180, 160));
  expect(findWay()).toBeNull();
});

test.each([
  ["a light crate is pushed", { mass: 20, count: 1 }, "arrived", true],
  ["a heavy crate is hopped over", { mass: 1000, count: 1 }, "arrived", false],
  ["a heavy stack blocks", { mass: 1000, count: 3 }, "blocked", false],
])("in the only doorway, %s", async (_, { mass, count }, outcome, isMoved) => {
  const world = await open({ brushes: DOORWAY });
  const [crate] = Array.from({ length: count }, (_, index) => {
    return world.spawn(Crate, { position: at(0, 0.5 + index, 0), config: { mass } });
  });
  expect(walk(world, stand(-200, 0), stand(200, 0))).toBe(outcome);
  expect(crate.position.x > 0.5).toBe(isMoved);
});

test("a crate on a lift does not keep it from riding", async () => {
  const world = await open(LIFT);
  world.spawn(Crate, { position: at(2, 1, 0) });
  expect(walk(world, stand(-300, 0), stand(400, 0, 192))).toBe("arrived");
});

test.each<[string, () => unknown]>([
  ["pathfinder: speed", () => pathfinder({ speed: NaN })],
  ["senses: memory", () => senses({ memory: -1 })],
  ["senses: fieldOfView", () => senses({ fieldOfView: 400 })],
  ["carriable: liftLimit", () => carriable({ liftLimit: -1 })],
])("a wrong number is refused by its name, %s", (name, make) => {
  expect(make).toThrow(name);
});
