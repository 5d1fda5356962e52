import { defineComponent, t } from "guff/components";

export const MARKUP = "<b data-markup>bold</b>";

const Wave = t.struct("Wave", { count: t.integer({ default: 3, min: 1, max: 9 }), boss: t.boolean() });

export const Spawner = defineComponent({
  name: "Spawner",
  doc: "Has a config of every type.",
  config: {
    active: t.boolean(),
    lives: t.integer({ default: 3, min: 0, doc: "Before it gives up" }),
    chance: t.float({ default: 0.1, min: 0, max: 1 }),
    reach: t.double({ default: Infinity }),
    mark: t.character({ default: "x" }),
    title: t.string(),
    mood: t.enum(["calm", "angry"]),
    offset: t.vec3(),
    goal: t.ref(),
    waves: t.vector(Wave),
  },
  outputs: { said: t.string() },
});

export const Meter = defineComponent({
  name: "Meter",
  data: { sum: t.double() },
  inputs: { reading: t.float() },
  on: { reading: (self, value) => void (self.data.sum += value) },
});

export const Marked = defineComponent({
  name: MARKUP,
  doc: MARKUP,
  config: { [MARKUP]: t.string({ default: MARKUP, doc: MARKUP }), choice: t.enum([MARKUP]) },
  data: { [MARKUP]: t.string({ default: MARKUP }) },
  states: ["plain", MARKUP],
  inputs: { [MARKUP]: t.string({ default: MARKUP }) },
  outputs: { [MARKUP]: t.string() },
  on: { [MARKUP]: (self) => self.enter(MARKUP) },
});
