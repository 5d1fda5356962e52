import { defineComponent, defineComposite, t } from "guff/components";

export const Flow = t.struct("Flow", { liquid: t.string(), pressure: t.float(), velocity: t.float() });

export const Valve = defineComponent({
  name: "Valve",
  config: { limit: t.float({ default: 8, min: 0, doc: "Burst pressure, in bar" }) },
  data: { passed: t.integer() },
  states: ["closed", "opening", "open", "destroyed"],
  inputs: { open: t.signal(), inflow: Flow },
  outputs: { outflow: Flow, pressure: t.float() },
  on: {
    open(self) {
      if (!self.is("closed")) return;
      self.enter("opening");
      self.after(2, "opened");
    },
    inflow(self, flow) {
      self.out.pressure(flow.pressure);
      if (flow.pressure > self.config.limit) {
        self.cancel("opened");
        self.enter("destroyed");
      }
      if (self.is("opening", "open")) {
        self.data.passed++;
        self.out.outflow(flow);
      }
    },
  },
  timers: {
    opened(self) {
      self.enter("open");
    },
  },
});

/** Notes each number, and passes it on. */
export const Relay = defineComponent({
  name: "Relay",
  data: { seen: t.vector(t.float()), pings: t.integer() },
  inputs: { value: t.float(), ping: t.signal() },
  outputs: { value: t.float({ default: 7 }) },
  on: {
    value(self, value) {
      self.data.seen.push(value);
      self.out.value(value);
    },
    ping: (self) => self.data.pings++,
  },
});

export const Line = defineComposite({
  name: "Line",
  parts: { first: { type: Valve, config: { limit: 20 } }, second: Valve, gauge: Relay },
  wires: [
    { from: "first.outflow", to: "second.inflow" },
    { from: "second.pressure", to: "gauge.value", delay: 0.05 },
  ],
  inputs: { open: ["first.open", "second.open"], inflow: "first.inflow" },
  outputs: { pressure: "second.pressure", reading: "gauge.value" },
  config: { limit: "second.limit" },
  state: "second",
});

export const water = (pressure: number) => ({ liquid: "water", pressure, velocity: 1 });

export function tick(manager: { tick(): void }, count: number): void {
  for (let done = 0; done < count; done++) manager.tick();
}
