import { continueWorld, defineEntity, hashWorld, loadWorld, saveWorld, t } from "guff";
import { senses } from "guff/navigation";
import { openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { run } from "../support/worlds.js";
import { block, BOX, filesOf, hall, stand } from "./course.js";

function defineGuard(options) {
  return defineEntity({
    name: "guard",
    with: [senses(options)],
    body: { box: BOX, solid: true },
    data: { told: t.vector(t.string()) },
    on: {
      saw: (self, whom) => void self.data.told.push(`saw ${whom.type}`),
      heard: (self, { x }) => void self.data.told.push(`heard ${x}`),
      lost: (self, { x }) => void self.data.told.push(`lost ${x}`),
    },
  });
}

const files = await openFiles([filesOf({ brushes: hall(block([64, 96, 0], [80, 256, 512])) }, "-400 0 24.125")]);

/** A guard in the middle, who looks east. The player is behind it. */
async function watch(options, others = []) {
  const entities = [defineGuard(options), ...others];
  const world = await loadWorld(files, "course", { entities });
  return { world, entities, guard: world.spawn(entities[0], { position: stand(0, 0), yaw: -Math.PI / 2 }) };
}

test.each([
  ["ahead", stand(256, 0), {}, ["saw player"]],
  ["behind", stand(-256, 0), {}, []],
  ["behind, with eyes all round", stand(-256, 0), { fieldOfView: 360 }, ["saw player"]],
  ["just inside the cone", stand(200, -190), { fieldOfView: 90 }, ["saw player"]],
  ["just outside the cone", stand(190, -200), { fieldOfView: 90 }, []],
  ["too far", stand(256, 0), { sightRange: 7 }, []],
  ["behind a wall", stand(128, 200), {}, []],
])("a player %s", async (_, place, options, told) => {
  const { world, guard } = await watch(options);
  world.player.teleport(place);
  run(world, 20);
  expect(guard.data.told).toEqual(told);
});

test("it remembers for a while, and then tells where it last saw", async () => {
  const { world, guard } = await watch({ memory: 1 });
  for (const [x, ticks] of [
    [256, 10],
    [-256, 50],
    [128, 10],
    [-256, 50],
  ]) {
    world.player.teleport(stand(x, 0));
    run(world, ticks);
  }
  expect(guard.data).toMatchObject({ told: ["saw player"], seen: world.player, inSight: false });
  run(world, 20);
  expect(guard.data).toMatchObject({ told: ["saw player", "lost 4"], seen: null });
});

test("it looks out for what it is told to, and loses what is removed", async () => {
  const Mouse = defineEntity({ name: "mouse", body: { box: BOX } });
  const { world, guard } = await watch({ notices: Mouse }, [Mouse]);
  const mouse = world.spawn(Mouse, { position: stand(128, 0) });
  run(world, 10);
  world.remove(mouse);
  run(world, 10);
  expect(guard.data.told).toEqual(["saw mouse", "lost 4"]);
});

test("it hears by distance and volume, but not itself, and across a save", async () => {
  const { world, guard, entities } = await watch({ hearingRange: 10 });
  for (const options of [{ at: stand(-352, 0) }, { at: stand(-256, 0), volume: 0.5 }, { at: guard }, {}]) {
    world.sound("step.wav", options);
    world.tick();
  }
  world.sound("step.wav", { at: stand(-256, 0) });
  const continued = await continueWorld(files, await saveWorld(world), { entities });
  for (const each of [world, continued]) run(each, 2);
  expect(guard.data.told).toEqual(["heard -8"]);
  expect(hashWorld(continued)).toBe(hashWorld(world));
});
