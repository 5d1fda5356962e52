// Levels and bodies for the tests of physics. It works in a browser too.
import { Box3, Contents, defineEntity, loadWorld, Vector3 } from "guff";
import { carriable, physics, physicsEntities, rigidBody } from "guff/physics";
import { openFiles } from "guff/quake3";
import { levelBytes, room } from "../support/levels.js";

export const at = (x, y, z) => new Vector3(x, y, z);
const box = new Box3(at(-0.5, -0.5, -0.5), at(0.5, 0.5, 0.5));

export const Crate = defineEntity({ name: "crate", body: { box, solid: true }, with: [rigidBody(), carriable()] });
export const Ball = defineEntity({ name: "ball", with: [rigidBody({ mass: 2, radius: 0.25, bounce: 0.6 })] });
export const Log = defineEntity({ name: "log", with: [rigidBody({ radius: 0.2, height: 1.5 })] });
export const entities = [Crate, Ball, Log, ...physicsEntities];

const units = (x, y, z) => [32 * x, -32 * z, 32 * y];
/** An `origin` key, from metres. */
export const origin = (x, y, z) => units(x, y, z).join(" ");

/** A brush, from two corners in metres. */
export function block([x0, y0, z0, x1, y1, z1], contents: number = Contents.solid) {
  return { min: units(x0, y0, z1), max: units(x1, y1, z0), contents };
}

/** A hall 32 metres across, with a spawn at its middle that looks along +X. An entity's `box` is its brush, in metres. */
export function yard(placed: any[] = [], brushes: any[] = [], patches: any[] = []) {
  const models: any[] = [];
  const listed = placed.map(({ box, ...keys }) => {
    const contents = keys.classname.startsWith("trigger") ? Contents.trigger : Contents.solid;
    return box ? { ...keys, model: `*${models.push([block(box, contents)])}` } : keys;
  });
  const spawns = [0, 1].map((z) => ({ classname: "info_player_start", origin: `0 ${-32 * z} 24.125` }));
  const walls = room([-512, -512, 0], [512, 512, 768]);
  const plan = { brushes: [...walls, ...brushes], patches, models, entities: [...spawns, ...listed] };
  return { "maps/yard.bsp": levelBytes(plan as any) };
}

export async function openYard(placed: any[] = [], { brushes, patches, more = [], assets = {}, ...options }: any = {}) {
  const files = await openFiles([{ ...yard(placed, brushes, patches), ...assets }]);
  return loadWorld(files, "yard", { entities: [...entities, ...more], ...options });
}

/** Drops crates on each other, and keeps adding, removing, pushing and changing them. */
export const Heaper = defineEntity({
  name: "heaper",
  start({ world }) {
    const { random } = world;
    for (let index = 0; index < 100; index++) {
      const position = at(
        5 + (index % 3) * 1.5,
        1 + Math.floor(index / 9) * 1.6,
        (Math.floor(index / 3) % 3) * 1.5 - 1.5,
      );
      const crate = world.spawn(Crate, { position, yaw: random.float(0, 3) });
      world.system(physics).setSpin(crate, at(random.float(-4, 4), 0, random.float(-4, 4)));
    }
  },
  tick({ world }) {
    if (world.ticks % 7 !== 0 || world.ticks > 150) return;
    const crate: any = world.random.pick(world.all(Crate));
    if (world.ticks % 3 === 0) world.remove(crate);
    else if (world.ticks % 3 === 1) crate.send("push", at(50, 150, 0));
    else world.spawn(world.ticks % 2 ? Ball : Log, { position: at(6, 20, 0) });
  },
});

/** A heap of crates beside a lift, a pool, a swing and a tumbling brush. */
export const heap = yard(
  [
    { classname: "heaper" },
    { classname: "func_bobbing", box: [9, 0.5, -2, 12, 1, 2], height: "16", speed: "2" },
    { classname: "func_physics", targetname: "beam", box: [3, 3, 2, 7, 3.25, 2.5] },
    { classname: "joint_hinge", body: "beam", origin: origin(3, 3, 2.25), axis: "0 1 0" },
    { classname: "ball", targetname: "bob", origin: origin(4, 5, -3) },
    { classname: "joint_rope", body: "bob", origin: origin(6, 6, -3) },
  ],
  [block([2, 0, -8, 12, 1.5, -2.5], Contents.water)],
);
export const heapEntities = [...entities, Heaper];
