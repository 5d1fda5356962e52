import { Box3, BoxGeometry, Mesh, MeshLambertMaterial, Vector3 } from "three";
import { defineEntity, t } from "../world/public.js";
import { rigidBody } from "./rigid-body.js";
import { physics } from "./system.js";

const SIZE = new Vector3(0.3, 0.08, 0.14);
/** In radians a second. */
const TUMBLE = 10;

/** A splinter for `breakable({ debris: { type: DebrisChunk } })`. It stops no walker or shot, and goes after a while. */
export const DebrisChunk = defineEntity({
  name: "debris_chunk",
  doc: "A splinter that tumbles, and goes after a while.",
  with: [rigidBody({ mass: 1, bounce: 0.3 })],
  body: { box: new Box3().setFromCenterAndSize(new Vector3(), SIZE), solid: false },
  config: {
    lifetime: t.float({ default: 8, min: 0, doc: "Seconds until it goes" }),
    color: t.integer({ default: 0xa9824f, min: 0, max: 0xffffff }),
  },
  start(self) {
    const { world } = self;
    const turn = (): number => world.random.float(-TUMBLE, TUMBLE);
    world.system(physics).setSpin(self, { x: turn(), y: turn(), z: turn() });
    self.after(self.config.lifetime, "vanish");
  },
  timers: { vanish: (self) => self.remove() },
  view({ config: { color } }, { object, scope }) {
    object.add(new Mesh(scope.own(new BoxGeometry(...SIZE)), scope.own(new MeshLambertMaterial({ color }))));
  },
});
