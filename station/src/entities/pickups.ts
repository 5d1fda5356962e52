import { Box3, defineEntity, t, Vector3 } from "guff";
import { PointLight } from "three";
import { tallyOf } from "../tally.js";
import { FULL_HEALTH, isPlayer } from "./player.js";

const BOX = new Box3(new Vector3(-0.4, -0.4, -0.4), new Vector3(0.4, 0.4, 0.4));
const KEY_SOUND = "sounds/key.wav";
const HEAL_SOUND = "sounds/heal.wav";

export const Key = defineEntity({
  name: "station_key",
  doc: "A key card. Wire `taken` to a door's `unlock`.",
  body: { box: BOX },
  model: "models/key.glb",
  clips: { lying: "Spin" },
  assets: [KEY_SOUND],
  config: { label: t.string({ default: "key card", doc: "What the player is told that it is" }) },
  states: ["lying"],
  outputs: { taken: t.signal() },
  map: { color: [255, 200, 40] },
  touch(self, other) {
    if (!isPlayer(other)) return;
    const { world, config } = self;
    (tallyOf(world).keys ??= []).push(config.label);
    world.print(`You found the ${config.label}`, other);
    world.sound(KEY_SOUND, { at: other });
    self.out.taken();
    self.remove();
  },
  view(self, { addLight }) {
    const glow = new PointLight(0xffc040, 2, 4);
    glow.position.copy(self.position);
    addLight(glow);
  },
});

export const Medkit = defineEntity({
  name: "station_medkit",
  doc: "Heals a player who is hurt.",
  body: { box: BOX },
  model: "models/medkit.glb",
  clips: { lying: "Spin" },
  assets: [HEAL_SOUND],
  config: { amount: t.float({ default: 40, min: 0, doc: "The health that it gives" }) },
  states: ["lying"],
  outputs: { taken: t.signal() },
  map: { color: [255, 120, 120] },
  touch(self, other) {
    if (!isPlayer(other) || other.is("dead") || other.data.health >= FULL_HEALTH) return;
    other.send("heal", self.config.amount);
    self.world.sound(HEAL_SOUND, { at: other });
    self.out.taken();
    self.remove();
  },
});
