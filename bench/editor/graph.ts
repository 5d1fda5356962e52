import { ComponentManager, defineComponent, t } from "guff/components";

export const NODES = 1000;
const TREE_SIZE = 50;

export const Relay = defineComponent({
  name: "Relay",
  data: { passed: t.integer() },
  states: ["off", "on"],
  inputs: { level: t.double(), reset: t.signal() },
  outputs: { level: t.double() },
  on: {
    level(self, level) {
      self.data.passed++;
      self.enter(self.is("on") ? "off" : "on");
      self.out.level(level);
    },
    reset: (self) => self.enter("off"),
  },
});

/** The node that feeds this one: the graph is twenty binary trees. */
export function parentOf(index: number): number | undefined {
  const place = index % TREE_SIZE;
  return place === 0 ? undefined : index - place + Math.floor((place - 1) / 2);
}

export function buildGraph(): ComponentManager {
  const manager = new ComponentManager({ tickRate: 60 });
  const relays = Array.from({ length: NODES }, () => manager.create(Relay));
  for (const [index, relay] of relays.entries()) {
    const parent = parentOf(index);
    if (parent !== undefined) manager.connect(relays[parent], "level", relay, "level");
  }
  return manager;
}
