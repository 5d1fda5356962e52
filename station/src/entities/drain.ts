import { defineEntity, t } from "guff";
import { Flow, flows } from "./flow.js";

export const Drain = defineEntity({
  name: "station_drain",
  doc: "A body of water, which sinks while it is fed.",
  body: { brush: true, solid: false },
  loops: { draining: "sounds/water.wav" },
  config: {
    height: t.float({ default: 3, min: 0, doc: "How far it sinks" }),
    speed: t.float({ default: 0.75, min: 0, doc: "How fast it sinks" }),
  },
  data: { sunk: t.double({ doc: "In metres" }) },
  states: ["still", "draining", "drained"],
  inputs: { inflow: Flow },
  outputs: { drained: t.signal() },
  map: { lengths: ["height", "speed"], color: [40, 140, 220] },
  on: {
    inflow(self, flow) {
      if (!self.is("drained")) self.enter(flows(flow) ? "draining" : "still");
    },
  },
  tick(self, step) {
    if (!self.is("draining")) return;
    const { height, speed } = self.config;
    const sunk = Math.min(height, self.data.sunk + speed * step);
    self.position.y -= sunk - self.data.sunk;
    self.data.sunk = sunk;
    if (sunk < height) return;
    self.enter("drained");
    self.out.drained();
  },
});
