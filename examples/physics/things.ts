import { Box3, breakable, defineEntity, Vector3, type World } from "guff";
import { carriable, DebrisChunk, Hinge, physicsEntities, rigidBody, Rope } from "guff/physics";
import { BoxGeometry, Mesh, MeshLambertMaterial, SphereGeometry } from "three";

const WOOD = "textures/crate.tga";
const CRATE = new Vector3(0.8, 0.8, 0.8);
const PLANK = new Vector3(4, 0.15, 0.8);
/** In metres a second. */
const SHATTERING = 13;

const around = (size: Vector3): Box3 => new Box3().setFromCenterAndSize(new Vector3(), size);

export const Crate = defineEntity({
  name: "crate",
  with: [rigidBody({ mass: 20 }), carriable(), breakable({ debris: { type: DebrisChunk, count: 12, impulse: 4 } })],
  body: { box: around(CRATE), solid: true },
  assets: [WOOD],
  on: {
    hit(self, { speed }) {
      if (speed > SHATTERING) self.send("break");
    },
  },
  view(_, { object, texture }) {
    object.add(new Mesh(new BoxGeometry(...CRATE), new MeshLambertMaterial({ map: texture(WOOD) })));
  },
});

/** With no box, its shape is its model's hull. */
export const Barrel = defineEntity({
  name: "barrel",
  with: [rigidBody({ mass: 35 }), carriable()],
  model: "models/barrel.obj",
});

const Ball = defineEntity({
  name: "ball",
  with: [rigidBody({ mass: 150, radius: 0.45, damping: 0.02 })],
  view(_, { object }) {
    object.add(new Mesh(new SphereGeometry(0.45), new MeshLambertMaterial({ color: 0x667788 })));
  },
});

const Plank = defineEntity({
  name: "plank",
  with: [rigidBody({ mass: 40 })],
  body: { box: around(PLANK), solid: true },
  view(_, { object }) {
    object.add(new Mesh(new BoxGeometry(...PLANK), new MeshLambertMaterial({ color: 0xb98a50 })));
  },
});

export const entities = [Crate, Barrel, Ball, Plank, ...physicsEntities];

/** A map could place all of these. */
export function furnish(world: World): void {
  const at = (x: number, y: number, z: number) => ({ position: new Vector3(x, y, z) });
  for (let row = 0; row < 4; row++) {
    for (let column = 0; column < 4 - row; column++) {
      world.spawn(Crate, at(-9.5 + 0.9 * column + 0.45 * row, 0.4 + 0.8 * row, 7));
    }
  }
  for (const x of [0.5, 1.4]) world.spawn(Barrel, at(x - 2, 0.45, 11.3));
  for (const x of [-1, 1]) world.spawn(Barrel, at(x, 4, 6)).roll = x;

  const ball = world.spawn(Ball, at(-7, 3.2, 3));
  world.spawn(Rope, { ...at(-8.1, 6.5, 7), config: { body: ball } });
  const plank = world.spawn(Plank, at(2, 0.5, 13));
  world.spawn(Hinge, { ...at(2, 0.5, 13), config: { body: plank, axis: { x: 0, y: 0, z: 1 } } });
  world.spawn(Crate, at(3.5, 1.5, 13));
}
