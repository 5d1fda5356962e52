import { type ComponentOf, defineComposite } from "guff/components";
import { Alarm } from "./alarm.js";
import { Pump } from "./pump.js";
import { Tube } from "./tube.js";
import { Valve } from "./valve.js";

export const Plant = defineComposite({
  name: "Plant",
  doc: "A valve between two tubes, with a pump to feed it and an alarm to watch it.",
  parts: { pump: Pump, inlet: Tube, valve: Valve, outlet: Tube, alarm: Alarm },
  wires: [
    { from: "pump.outflow", to: "inlet.inflow" },
    { from: "inlet.outflow", to: "valve.inflow" },
    { from: "valve.outflow", to: "outlet.inflow" },
    { from: "valve.notPropagated", to: "inlet.notPropagated" },
    { from: "valve.flowChanged", to: "inlet.flowChanged" },
    { from: "valve.flowChanged", to: "outlet.flowChanged" },
    { from: "valve.pressure", to: "alarm.reading", when: "damaged" },
    { from: "valve.pressure", to: "alarm.reading", when: "destroyed" },
    { from: "inlet.burst", to: "alarm.reading" },
    { from: "outlet.burst", to: "alarm.reading" },
  ],
  inputs: { control: "valve.control", pressure: "pump.pressure", liquid: "pump.liquid" },
  outputs: { outflow: "outlet.outflow" },
  state: "valve",
});

export type Plant = ComponentOf<typeof Plant>;
export type Parts = Plant["parts"];
