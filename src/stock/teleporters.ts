import { defineEntity, type Entity, MAP_UNIT, t } from "../world/public.js";
import { hurt } from "./damage.js";
import { COLORS, DEADLY } from "./keys.js";
import { placeOf } from "./markers.js";
import { playQuakeSound, quakeAsset } from "./sounds.js";

const LEAVING_SOUND = "sound/world/teleout.wav";
const ARRIVING_SOUND = "sound/world/telein.wav";
const EXIT_SPEED = 400 * MAP_UNIT;

const target = t.ref({ doc: "Where it leads. Of several with that name, one is picked each time" });
const assets = [quakeAsset(LEAVING_SOUND), quakeAsset(ARRIVING_SOUND)];

export const Teleporter = defineEntity({
  name: "trigger_teleport",
  doc: "Sends whoever enters to its target.",
  body: { brush: true, solid: false },
  config: { target, spectator: t.boolean({ doc: "It is for spectators, and lets players by" }) },
  map: { flags: { spectator: 1 }, color: COLORS.trigger },
  assets,
  // With several exits, the pick is the server's.
  predictsTouch({ world, config }) {
    const exit = placeOf(config.target);
    return exit !== undefined && world.named(exit.name).length <= 1;
  },
  touch(self, other) {
    if (!self.config.spectator) deliver(other, placeOf(self.config.target));
  },
});

export const TeleportTarget = defineEntity({
  name: "target_teleporter",
  doc: "Sends whoever set it off to its target, or to itself if it has none.",
  config: { target },
  inputs: { teleport: t.signal() },
  map: { color: COLORS.target },
  assets,
  on: {
    teleport(self) {
      if (self.world.activator) deliver(self.world.activator, placeOf(self.config.target) ?? self);
    },
  },
});

function deliver(traveller: Entity, target: Entity | undefined): void {
  if (!target) return;
  const { world } = traveller;
  const namesakes = world.named(target.name);
  const exit = namesakes.length > 1 ? world.random.pick(namesakes) : target;

  playQuakeSound(traveller, LEAVING_SOUND);
  // Mappers stand a destination right on the floor, where a body would start in solid.
  traveller.teleport(exit.position.clone().setY(exit.position.y + MAP_UNIT), exit.yaw);
  traveller.pitch = 0;
  exit.forward(traveller.velocity).multiplyScalar(EXIT_SPEED);
  playQuakeSound(traveller, ARRIVING_SOUND);

  // Two bodies cannot share a place.
  for (const other of world.within(traveller.bounds())) {
    if (other !== traveller && other.solid && other.box) hurt(other, DEADLY, traveller);
  }
}
