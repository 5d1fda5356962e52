import { defineEntity, pickup } from "guff";
import { PointLight } from "three";
import { tallyOf } from "../tally.js";

export const Key = defineEntity({
  name: "station_key",
  doc: "A key card. Wire `taken` to a door's `unlock`.",
  with: [pickup({ item: "key card", message: "You found the {item}", sound: "sounds/key.wav" })],
  model: "models/key.glb",
  clips: { lying: "Spin" },
  states: ["lying"],
  map: { keys: { label: "item" }, color: [255, 200, 40] },
  version: 2,
  migrate: (saved) => void (saved.renamed.config = { label: "item" }),
  on: { taken: ({ world, config }) => void (tallyOf(world).keys ??= []).push(config.item) },
  view: (_self, { addLight }) => addLight(new PointLight(0xffc040, 2, 4)),
});

export const Medkit = defineEntity({
  name: "station_medkit",
  doc: "Heals a player who is hurt.",
  with: [pickup({ heal: 40, sound: "sounds/heal.wav" })],
  model: "models/medkit.glb",
  clips: { lying: "Spin" },
  states: ["lying"],
  map: { keys: { amount: "heal" }, color: [255, 120, 120] },
  version: 2,
  migrate: (saved) => void (saved.renamed.config = { amount: "heal" }),
});
