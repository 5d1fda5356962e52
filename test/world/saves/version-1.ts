import { defineEntity, exact, t } from "guff";
import { levelBytes, room } from "../../support/levels.js";

// The rules and map of test/fixtures/{world,replay}-v1.json. They stand alone, so tuning the walker or a stock entity
// cannot outdate those files. Never change them.

const Rover = defineEntity({
  name: "player",
  data: { rung: t.ref() },
  tick(self, step) {
    self.yaw += self.input.turnYaw;
    self.position.x += exact.sin(self.yaw) * self.input.moveY * step;
    if (self.input.pressed.includes("use")) (self.data.rung = self.world.find("bell")!).send("ring");
  },
});

const Bell = defineEntity({
  name: "bell",
  body: { brush: true, solid: true },
  states: ["still", "ringing"],
  inputs: { ring: t.signal() },
  on: {
    ring(self) {
      self.enter("ringing");
      self.after(0.5, "stop");
      self.world.values.luck = self.world.random.integer(1, 1000);
    },
  },
  timers: { stop: (self) => self.enter("still") },
});

export const entities = [Rover, Bell];

export const sources = [
  {
    "maps/belfry.bsp": levelBytes({
      brushes: room([-128, -128, 0], [128, 128, 128]),
      models: [[{ min: [32, 32, 64], max: [64, 64, 96] }]],
      entities: [
        { classname: "info_player_start", origin: "0 0 32" },
        { classname: "bell", model: "*1", targetname: "bell" },
      ],
    }),
  },
];
