import { defineEntity, t } from "../world/public.js";
import { COLORS } from "./keys.js";

export const Counter = defineEntity({
  name: "logic_counter",
  doc: "Fires when it has counted enough signals.",
  config: {
    count: t.integer({ default: 2, min: 1, doc: "How many it takes" }),
    repeat: t.boolean({ doc: "It starts again from 0 when it has fired" }),
  },
  data: { value: t.integer() },
  inputs: { add: t.signal(), subtract: t.signal(), reset: t.signal() },
  outputs: { reached: t.signal(), value: t.integer({ doc: "The count so far" }) },
  map: { flags: { repeat: 1 }, color: COLORS.logic },
  on: {
    add(self) {
      self.out.value(++self.data.value);
      if (self.data.value !== self.config.count) return;
      self.out.reached();
      if (self.config.repeat) self.out.value((self.data.value = 0));
    },
    subtract(self) {
      if (self.data.value > 0) self.out.value(--self.data.value);
    },
    reset: (self) => self.out.value((self.data.value = 0)),
  },
});

export const Gate = defineEntity({
  name: "logic_gate",
  doc: "Passes signals on while it is open.",
  config: { startOpen: t.boolean() },
  states: ["closed", "open"],
  inputs: { fire: t.signal(), open: t.signal(), close: t.signal(), toggle: t.signal() },
  outputs: { passed: t.signal(), blocked: t.signal({ doc: "A signal came while it was closed" }) },
  map: { flags: { startOpen: 1 }, color: COLORS.logic },
  start(self) {
    if (self.config.startOpen) self.enter("open");
  },
  on: {
    fire: (self) => (self.is("open") ? self.out.passed() : self.out.blocked()),
    open: (self) => self.enter("open"),
    close: (self) => self.enter("closed"),
    toggle: (self) => self.enter(self.is("open") ? "closed" : "open"),
  },
});

export const Toggle = defineEntity({
  name: "logic_toggle",
  doc: "A switch: each signal turns it on or off.",
  config: { startOn: t.boolean() },
  states: ["off", "on"],
  inputs: { toggle: t.signal(), set: t.signal({ doc: "Turns it on" }), clear: t.signal({ doc: "Turns it off" }) },
  outputs: { on: t.signal(), off: t.signal() },
  map: { flags: { startOn: 1 }, color: COLORS.logic },
  start(self) {
    if (self.config.startOn) self.enter("on");
  },
  on: {
    toggle(self) {
      const next = self.is("on") ? "off" : "on";
      self.enter(next);
      self.out[next]();
    },
    set(self) {
      if (self.is("off")) self.out.on();
      self.enter("on");
    },
    clear(self) {
      if (self.is("on")) self.out.off();
      self.enter("off");
    },
  },
});
