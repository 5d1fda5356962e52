import { Box3, defineEntity, t, Vector3 } from "guff";
import { Flow } from "./flow.js";

export const Pump = defineEntity({
  name: "station_pump",
  doc: "The source of the flow. Its origin is on the floor.",
  body: { box: new Box3(new Vector3(-0.75, 0, -0.75), new Vector3(0.75, 1.5, 0.75)), solid: true },
  model: "models/pump.glb",
  clips: { running: "Run" },
  loops: { running: "sounds/pump.wav" },
  config: { pressure: t.float({ default: 4, min: 0, doc: "In bar" }) },
  states: ["running"],
  outputs: { outflow: Flow },
  start(self) {
    const { pressure } = self.config;
    self.out.outflow({ liquid: "water", pressure, velocity: Math.sqrt(pressure) });
  },
});
