import { Box3, BoxGeometry, Mesh, MeshBasicMaterial, Vector3 } from "three";
import { defineEntity, MAP_UNIT, t, type ViewContext } from "../world/public.js";
import { hasInventory } from "./carrying.js";
import { COLORS } from "./keys.js";
import { isLivingPlayer } from "./nearby.js";

const BOX = new Box3(
  new Vector3(-16, -24, -16).multiplyScalar(MAP_UNIT),
  new Vector3(16, 32, 16).multiplyScalar(MAP_UNIT),
);
/** A key's bow, shaft and bit: the width, height and middle of each, in metres. */
const SHAPE = [
  [0.3, 0.25, 0, 0.5],
  [0.08, 0.6, 0, 0.1],
  [0.2, 0.12, 0.1, -0.1],
];
const THICKNESS = 0.06;

function defineKey<Name extends string>(name: Name, metal: string) {
  return defineEntity({
    name,
    doc: `The ${metal} key. It unlocks what it is wired to, for every player.`,
    body: { box: BOX, solid: false },
    outputs: { taken: t.signal() },
    map: { color: COLORS.pickup },
    view: (_self, context) => showKey(context, metal),
    touch(self, other) {
      if (!isLivingPlayer(other) || !self.visible) return;
      self.visible = false;
      if (hasInventory(other)) other.send("give", { name, count: 1 });
      self.world.print(`You have the ${metal} key.`, other);
      self.world.announce("pickup", { item: name, kind: "key", count: 1, player: other });
      self.out.taken();
    },
  });
}

/** A level cannot be finished without its keys, so they need no model to be seen. */
function showKey({ object, scope }: ViewContext, color: string): void {
  const material = scope.own(new MeshBasicMaterial({ color }));
  for (const [width, height, x, y] of SHAPE) {
    object.add(new Mesh(scope.own(new BoxGeometry(width, height, THICKNESS)).translate(x, y, 0), material));
  }
}

export const SilverKey = defineKey("item_key1", "silver");
export const GoldKey = defineKey("item_key2", "gold");
