import { defineEntity, MathUtils, t } from "guff";
import { Flow, flows } from "./flow.js";

const MOTOR = "sounds/hoist.wav";

export const Hoist = defineEntity({
  name: "station_hoist",
  doc: "A hydraulic lift, drawn at the bottom. It rises while it is fed, and sinks while it is not.",
  body: { brush: true, solid: true },
  loops: { rising: MOTOR, sinking: MOTOR },
  config: {
    height: t.float({ default: 4, min: 0, doc: "How far it rises" }),
    speed: t.float({ default: 1.5, min: 0, doc: "How fast it moves" }),
  },
  data: { risen: t.double({ doc: "In metres" }) },
  states: ["lowered", "rising", "raised", "sinking"],
  inputs: { inflow: Flow },
  outputs: { raised: t.signal(), lowered: t.signal() },
  map: { lengths: ["height", "speed"], color: [230, 180, 40] },
  on: {
    inflow(self, flow) {
      if (flows(flow) && self.is("lowered", "sinking")) self.enter("rising");
      if (!flows(flow) && self.is("raised", "rising")) self.enter("sinking");
    },
  },
  tick(self, step) {
    if (self.is("lowered", "raised")) return;
    const { height, speed } = self.config;
    const velocity = self.is("rising") ? speed : -speed;
    const risen = MathUtils.clamp(self.data.risen + velocity * step, 0, height);
    const next = self.position.clone();
    next.y += risen - self.data.risen;
    const trapped = self.world.push(self, next);
    if (trapped) return;

    self.data.risen = risen;
    if (self.is("rising") && risen === height) {
      self.enter("raised");
      self.out.raised();
    } else if (self.is("sinking") && risen === 0) {
      self.enter("lowered");
      self.out.lowered();
    }
  },
});
