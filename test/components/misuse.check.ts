// Never run: types.test.ts hands this file to the compiler.
import { type Component, ComponentManager, defineComponent, defineComposite, t } from "guff/components";
import { Vector3 } from "three";
import { Line, Relay, Valve, water } from "./parts.js";

const manager = new ComponentManager();
const valve = manager.create(Valve, { limit: 10 });
const relay = manager.create(Relay);
const line = manager.create(Line, { limit: 3 });
const byName = manager.create("Valve", { anything: 1 });

export const typed: [number, number, "closed" | "opening" | "open" | "destroyed", Component] = [
  valve.data.passed,
  line.config.limit,
  line.state,
  valve,
];
manager.connect(valve, "pressure", relay, "value", { when: "destroyed", delay: 1 });
manager.connect(valve, "state", relay, "ping");
manager.connect(line, "pressure", relay, "value", { when: "open" });
manager.connect(byName, "whatever", relay, "value", { when: "unknown" });
manager.connect(valve, "outflow", byName, "whatever");
manager.remove(manager.components[0]);
byName.send("inflow", water(1));
line.send("open");

// @ts-expect-error a wrong config key
manager.create(Valve, { limt: 1 });
// @ts-expect-error a wrong config value
manager.reconfigure(valve, { limit: "1" });
// @ts-expect-error a wrong in-slot
valve.send("opne");
// @ts-expect-error a wrong value
valve.send("inflow", 3);
// @ts-expect-error a missing value
line.send("inflow");
// @ts-expect-error a value for a signal
valve.send("open", 1);
// @ts-expect-error a wrong out-slot
manager.connect(valve, "presure", relay, "value");
// @ts-expect-error slots of two types
manager.connect(valve, "outflow", relay, "value");
// @ts-expect-error a wrong trigger state
manager.connect(valve, "pressure", relay, "value", { when: "broken" });

const Probe = defineComponent({
  name: "Probe",
  config: { mode: t.enum(["near", "far"]) },
  data: { target: t.ref(), place: t.vec3() },
  states: ["idle"],
  inputs: { exact: t.double() },
  outputs: { found: t.ref(), count: t.integer() },
  timers: { again: (self) => self.after(1, "again") },
  tick(self, step) {
    self.after(step, "again");
    self.data.place = new Vector3();
    self.data.place.x += step;
    self.data.target = valve;
    self.out.found(self);
    // @ts-expect-error a wrong state
    self.enter("busy");
    // @ts-expect-error a wrong timer
    self.after(1, "agian");
    // @ts-expect-error a wrong out-slot
    self.out.cuont(1);
    // @ts-expect-error a wrong value
    self.out.count("1");
    // @ts-expect-error config is read-only
    self.config.mode = "far";
    // @ts-expect-error a wrong data key
    self.data.other = 1;
  },
});
// @ts-expect-error a float is not a double
manager.connect(valve, "pressure", manager.create(Probe), "exact");
// @ts-expect-error not one of the enum's values
manager.create(Probe, { mode: "middle" });

// @ts-expect-error a handler with no slot
defineComponent({ name: "A", inputs: { go: t.signal() }, on: { og() {} } });
// @ts-expect-error a part has no such slot
defineComposite({ name: "B", parts: { valve: Valve }, inputs: { go: "valve.opne" } });
// @ts-expect-error no such part
defineComposite({ name: "C", parts: { valve: Valve }, wires: [{ from: "tube.outflow", to: "valve.inflow" }] });
// @ts-expect-error a part has no such config key
defineComposite({ name: "D", parts: { valve: { type: Valve, config: { limt: 1 } } } });
defineComposite({ name: "E", parts: { valve: "Valve" }, inputs: { go: "valve.open" } });
