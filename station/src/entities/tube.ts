import { defineComponent, t } from "guff";
import { Flow, flows } from "./flow.js";

const METRES_A_SECOND = 8;

export const Tube = defineComponent({
  name: "station_tube",
  doc: "Passes a flow on, after a delay that grows with its length.",
  config: { length: t.float({ default: 4, min: 0, doc: "In metres" }) },
  data: { transit: t.vector(t.struct("Parcel", { flow: Flow, remaining: t.double({ doc: "Metres still to go" }) })) },
  states: ["empty", "full"],
  inputs: { inflow: Flow },
  outputs: { outflow: Flow },
  on: {
    inflow(self, flow) {
      self.data.transit.push({ flow, remaining: self.config.length });
    },
  },
  tick(self, step) {
    const { transit } = self.data;
    for (const parcel of transit) parcel.remaining -= METRES_A_SECOND * step;
    while (transit.length > 0 && transit[0].remaining <= 0) {
      const { flow } = transit.shift()!;
      self.enter(flows(flow) ? "full" : "empty");
      self.out.outflow(flow);
    }
  },
});
