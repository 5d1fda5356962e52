import { onTestFinished } from "vitest";
import { ComponentManager, defineComponent, t } from "../../../src/entry/components.js";
import { restoreGraph } from "../../../src/persistence/restore.js";
import { createSession } from "../../../src/editor/model/create-session.js";

export const Relay = defineComponent({
  name: "Relay",
  config: { gain: t.double({ default: 1 }), limit: t.float({ default: 0.1, max: 9 }), peer: t.ref(), note: t.string() },
  data: { heard: t.vector(t.double()) },
  states: ["idle", "busy"],
  inputs: { take: t.double(), poke: t.signal() },
  outputs: { give: t.double() },
  on: {
    take(self, value) {
      self.data.heard.push(value);
      self.enter("busy");
      self.out.give(value * self.config.gain);
    },
  },
});

export const Fuse = defineComponent({
  name: "Fuse",
  config: { seconds: t.double({ default: 1 }) },
  outputs: { bang: t.signal() },
  start: (self) => self.after(self.config.seconds, "burn"),
  timers: {
    burn(self) {
      self.out.bang();
      self.remove();
    },
  },
});

export const HERE = { x: 0, y: 0 };

export function managerOf(saved?, definitions: any[] = [Relay, Fuse]) {
  const manager = new ComponentManager();
  for (const definition of definitions) manager.register(definition);
  if (saved) restoreGraph(manager, saved);
  return manager;
}

export function edit(manager = managerOf(), host = {}) {
  const session = createSession({ manager, host });
  onTestFinished(() => session.dispose());
  const { edits } = session;
  return {
    manager,
    session,
    edits,
    view: session.graph.get,
    live: (key): any => session.componentOf(key),
    relays: (count) => Array.from({ length: count }, (_, index) => edits.add("Relay", { x: index * 100, y: 0 })),
    link: (from, to) => edits.connect({ from, output: "give", to, input: "take" }),
    group: (keys, name) => edits.makeComposite(keys, name, edits.suggestSlots(keys)),
  };
}

export function codeOf(action) {
  try {
    action();
  } catch (error: any) {
    return error.code ?? error.message;
  }
  return undefined;
}
