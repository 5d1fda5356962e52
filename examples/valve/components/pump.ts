import { defineComponent, t } from "guff/components";
import { DRY, Flow } from "./flow.js";

interface Pumping {
  readonly data: { liquid: string; pressure: number };
  readonly out: { outflow(flow: Flow): void };
  enter(state: "off" | "running"): void;
}

function pump(self: Pumping): void {
  const { liquid, pressure } = self.data;
  const running = liquid !== "" && pressure > 0;
  self.enter(running ? "running" : "off");
  self.out.outflow(running ? { liquid, pressure, velocity: Math.sqrt(pressure) } : DRY);
}

export const Pump = defineComponent({
  name: "Pump",
  doc: "The source of the flow. It runs while it has a liquid and a pressure.",
  data: { liquid: t.string({ default: "water" }), pressure: t.float({ min: 0, doc: "In bar" }) },
  states: ["off", "running"],
  inputs: { liquid: t.string(), pressure: t.float({ min: 0 }) },
  outputs: { outflow: Flow },
  on: {
    liquid(self, liquid) {
      self.data.liquid = liquid;
      pump(self);
    },
    pressure(self, pressure) {
      self.data.pressure = pressure;
      pump(self);
    },
  },
});
