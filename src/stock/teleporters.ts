import { Box3, Vector3 } from "three";
import { defineEntity, type Entity, MAP_UNIT, t } from "../world/public.js";
import { hurt } from "./damage.js";
import { COLORS, DEADLY } from "./keys.js";
import { placeOf } from "./markers.js";
import { playQuakeSound, quakeAsset } from "./sounds.js";

const LEAVING_SOUND = "sound/world/teleout.wav";
const ARRIVING_SOUND = "sound/world/telein.wav";
const EXIT_SPEED = 400 * MAP_UNIT;
/** Quake's maps mark the floor where a traveller's feet come, and its body's middle is this much higher. */
const DESTINATION_RISE = 27 * MAP_UNIT;
const LEGS = new Box3(new Vector3(0, -23 * MAP_UNIT, 0), new Vector3());
const WIRED_SECONDS = 0.2;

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

export const WiredTeleporter = defineEntity({
  name: "trigger_teleport_wired",
  doc: "Sends whoever is inside it to its target, when it gets a signal.",
  body: { brush: true, solid: false },
  config: { target },
  inputs: { fire: t.signal() },
  map: { color: COLORS.trigger },
  assets,
  on: { fire: (self) => self.after(WIRED_SECONDS, "rest") },
  timers: { rest() {} },
  touch(self, other) {
    if (self.remaining("rest") !== undefined) deliver(other, placeOf(self.config.target));
  },
});

export const Destination = defineEntity({
  name: "info_teleport_destination",
  doc: "Where a teleporter leads. Players leave it along its angle. It may stand on the floor.",
  map: { color: COLORS.target },
  start(self) {
    const { position, world } = self;
    const hasNoRoom = world.traceBox(position, position, LEGS).startSolid;
    if (hasNoRoom) self.teleport(position.clone().setY(position.y + DESTINATION_RISE));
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
