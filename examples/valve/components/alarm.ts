import { defineComponent, t } from "guff/components";

export const Alarm = defineComponent({
  name: "Alarm",
  doc: "Rings when it is given a reading, and keeps the reading.",
  data: { reading: t.float() },
  states: ["quiet", "ringing"],
  inputs: { reading: t.float() },
  on: {
    reading(self, reading) {
      self.data.reading = reading;
      self.enter("ringing");
    },
  },
});
