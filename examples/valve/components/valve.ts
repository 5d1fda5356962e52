import { defineComponent, t } from "guff/components";
import { arrive, carry, DRY, Flow, Transit } from "./flow.js";

/** The share of the velocity that gets past a gate that is partly open. */
const THROTTLE = 0.5;

export const Valve = defineComponent({
  name: "Valve",
  doc: "A gate valve. Too much pressure jams it where it stands; still more destroys it, and the liquid is spilt.",
  config: {
    length: t.double({ default: 2, min: 0.1, doc: "In metres" }),
    diameter: t.double({ default: 0.2, min: 0.01, doc: "In metres" }),
    travel: t.double({ default: 2, min: 0.01, doc: "Seconds from closed to open" }),
    limit: t.float({ default: 8, min: 0, doc: "The pressure that damages it, in bar" }),
    burst: t.float({ default: 11, min: 0, doc: "The pressure that destroys it, in bar" }),
  },
  data: {
    opening: t.double({ min: 0, max: 1, doc: "How far the gate is raised" }),
    transit: Transit,
    output: Flow,
  },
  states: ["closed", "opening", "open", "closing", "damaged", "destroyed"],
  inputs: { control: t.enum(["open", "close"]), inflow: Flow },
  outputs: {
    outflow: Flow,
    notPropagated: t.signal({ doc: "Its answer to conditions that it holds back" }),
    flowChanged: t.signal({ doc: "For the tubes on both sides" }),
    pressure: t.float({ doc: "At its inlet, in bar" }),
  },
  on: {
    control(self, command) {
      const { travel } = self.config;
      if (command === "open" && self.is("closed", "closing")) {
        self.enter("opening");
        self.after(travel * (1 - self.data.opening), "settle");
        self.out.flowChanged();
      } else if (command === "close" && self.is("open", "opening")) {
        self.enter("closing");
        self.after(travel * self.data.opening, "settle");
        self.out.flowChanged();
      }
    },
    inflow(self, flow) {
      self.out.pressure(flow.pressure);
      if (self.is("destroyed")) return;

      if (flow.pressure > self.config.burst) {
        self.cancel("settle");
        self.enter("destroyed");
        carry(self, DRY);
        self.out.flowChanged();
        return;
      }
      if (flow.pressure > self.config.limit) {
        self.cancel("settle");
        self.enter("damaged");
      }

      const jammedAt = self.is("damaged") ? self.data.opening : undefined;
      if (self.is("closed") || jammedAt === 0) self.out.notPropagated();
      else if (self.is("open") || jammedAt === 1) carry(self, flow);
      else carry(self, { ...flow, velocity: flow.velocity * THROTTLE });
    },
  },
  timers: {
    arrive,
    settle(self) {
      const opened = self.is("opening");
      self.data.opening = opened ? 1 : 0;
      self.enter(opened ? "open" : "closed");
      if (!opened) carry(self, DRY);
      self.out.flowChanged();
    },
  },
  tick(self, step) {
    const change = step / self.config.travel;
    if (self.is("opening")) self.data.opening = Math.min(1, self.data.opening + change);
    if (self.is("closing")) self.data.opening = Math.max(0, self.data.opening - change);
  },
});
