import { defineEntity, t } from "guff";
import { tallyOf } from "../tally.js";

const CHIME = "sounds/objective.wav";

export const Objective = defineEntity({
  name: "station_objective",
  doc: "Tells the players what to do next. The game saves itself at each.",
  assets: [CHIME],
  config: { text: t.string(), first: t.boolean({ doc: "It is shown when the level begins" }) },
  states: ["waiting", "shown"],
  inputs: { show: t.signal() },
  map: { flags: { first: 1 }, color: [255, 255, 255] },
  start(self) {
    if (!self.config.first) return;
    self.enter("shown");
    Object.assign(tallyOf(self.world), { objective: self.config.text, keys: [] });
  },
  on: {
    show(self) {
      if (self.is("shown")) return;
      self.enter("shown");
      tallyOf(self.world).objective = self.config.text;
      self.world.sound(CHIME);
      self.world.checkpoint();
    },
  },
});

export const Exit = defineEntity({
  name: "station_exit",
  doc: "Wins the game when a player walks into it.",
  body: { brush: true, solid: false },
  states: ["waiting", "reached"],
  version: 2,
  migrate(saved) {
    delete saved.config.map;
  },
  map: { color: [60, 220, 120] },
  start(self) {
    self.visible = false;
  },
  touch(self, other) {
    if (self.is("reached") || !self.world.players.includes(other)) return;
    self.enter("reached");
    self.world.announce("won");
  },
});
