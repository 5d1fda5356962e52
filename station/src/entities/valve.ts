import { Box3, defineEntity, t, Vector3 } from "guff";
import { emitter } from "guff/effects";
import { PointLight } from "three";
import { Burst, Spray } from "../effects.js";
import { DRY, Flow, flows } from "./flow.js";

const TRAVEL_SECONDS = 1;
const TURN_SOUND = "sounds/valve.wav";
const LAMP_COLOURS = { closed: 0xff4020, opening: 0xffb030, open: 0x40ff80, closing: 0xffb030 };
/** The seal is behind the wheel. Its water goes up and a little forward. */
const LEAK = new Vector3(0, 1, -0.45);

const leak = emitter(Spray, {
  when: ({ state, data }) => state === "open" && flows(data.inflow as Flow),
  direction: LEAK,
});

export const Valve = defineEntity({
  name: "station_valve",
  doc: "A hand wheel, which lets the flow through while it is open. Using it turns it the other way.",
  with: [leak],
  events: [Burst],
  body: { box: new Box3(new Vector3(-0.375, -0.375, -0.375), new Vector3(0.375, 0.375, 0.375)), solid: true },
  model: "models/valve.glb",
  clips: { closed: "Closed", opening: "Opening", open: "Open", closing: "Closing" },
  assets: [TURN_SOUND],
  config: {
    label: t.string({ default: "valve", doc: "What the player is told that it is" }),
    startsOpen: t.boolean({ doc: "It is open when the level begins" }),
  },
  data: { inflow: Flow },
  states: ["closed", "opening", "open", "closing"],
  inputs: { inflow: Flow, use: t.signal({ doc: "Opens or closes it" }) },
  outputs: { outflow: Flow, opened: t.signal(), closed: t.signal() },
  map: { flags: { startsOpen: 1 }, color: [220, 60, 40] },
  start(self) {
    if (self.config.startsOpen) self.enter("open");
  },
  on: {
    inflow(self, flow) {
      self.data.inflow = flow;
      if (self.is("open", "closing")) self.out.outflow(flow);
    },
    use(self) {
      if (self.is("opening", "closing")) return;
      self.enter(self.is("open") ? "closing" : "opening");
      self.after(TRAVEL_SECONDS, "settle");
      self.world.sound(TURN_SOUND, { at: self });
    },
  },
  timers: {
    settle(self) {
      if (self.is("closing")) {
        self.enter("closed");
        self.out.outflow(DRY);
        self.out.closed();
        return;
      }
      self.enter("open");
      self.out.outflow(self.data.inflow);
      self.out.opened();
      if (!flows(self.data.inflow)) return self.world.print("No pressure here yet");
      self.world.emit(Burst, { direction: self.forward().add(new Vector3(0, 1, 0)) }, { at: self });
    },
  },
  view(self, { addLight }) {
    const lamp = new PointLight(0, 1.5, 3);
    lamp.position.z = -0.6;
    addLight(lamp);
    return { update: () => void lamp.color.set(LAMP_COLOURS[self.state]) };
  },
});
