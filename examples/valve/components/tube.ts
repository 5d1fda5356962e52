import { defineComponent, t } from "guff/components";
import { arrive, carry, delayOf, DRY, Flow, Transit } from "./flow.js";

/** The time to fill or to empty, as a multiple of the tube's delay. */
const FILL_DELAYS = 4;
const BLOCKED_SPEED_UP = 3;

export const Tube = defineComponent({
  name: "Tube",
  doc: "Passes on liquid, pressure and velocity, after a delay that grows with length and shrinks with diameter.",
  config: {
    length: t.double({ default: 8, min: 0.1, doc: "In metres" }),
    diameter: t.double({ default: 0.2, min: 0.01, doc: "In metres" }),
    limit: t.float({ default: 14, min: 0, doc: "Burst pressure, in bar" }),
  },
  data: {
    liquid: t.string({ doc: "What it holds, or held last" }),
    level: t.double({ min: 0, max: 1, doc: "How full it is" }),
    blocked: t.boolean({ doc: "Its far end is closed" }),
    transit: Transit,
    output: Flow,
  },
  states: ["empty", "filling", "full", "emptying", "damaged"],
  inputs: {
    inflow: Flow,
    notPropagated: t.signal({ doc: "What it put out went no further" }),
    flowChanged: t.signal({ doc: "A valve at either end has moved" }),
  },
  outputs: { outflow: Flow, burst: t.float({ doc: "The pressure that burst it, in bar" }) },
  on: {
    inflow(self, flow) {
      if (self.is("damaged")) return;
      if (flow.liquid) self.data.liquid = flow.liquid;

      if (flow.pressure > self.config.limit) self.enter("damaged");
      else if (flow.liquid && self.is("empty", "emptying")) self.enter("filling");
      else if (!flow.liquid && self.is("filling", "full")) self.enter("emptying");
      carry(self, self.is("damaged") ? DRY : flow);
      if (self.is("damaged")) self.out.burst(flow.pressure);
    },
    notPropagated(self) {
      self.data.blocked = true;
    },
    flowChanged(self) {
      // It offers its conditions anew. If its far end is still closed, it will hear so.
      self.data.blocked = false;
      if (self.data.output.liquid) self.out.outflow(self.data.output);
    },
  },
  timers: { arrive },
  tick(self, step) {
    const { data } = self;
    const change = step / (delayOf(self.config) * FILL_DELAYS);
    if (self.is("filling")) {
      data.level = Math.min(1, data.level + change * (data.blocked ? BLOCKED_SPEED_UP : 1));
      if (data.level === 1) self.enter("full");
    } else if (self.is("emptying", "damaged")) {
      data.level = Math.max(0, data.level - change);
      if (data.level === 0 && self.is("emptying")) self.enter("empty");
    }
  },
});
