import { ComponentManager, defineComponent, defineComposite, t } from "guff/components";
import { cbor, json, type SavedGraph, sqlite, xml } from "guff/persistence";

export const FORMATS = [json, xml, cbor, sqlite];

export const NASTY_STRINGS = [
  "",
  " padded\t",
  "\0\u0001\u001b[2J\u007f\u0085 line\r\nbreak\r\u2028",
  "\ud800",
  "low \udfff\ud83d before high",
  `\ufeff${"a mark first, in a string long enough for a decoder's fast path ".repeat(3)}`,
  "\ufffe\uffff\ufffd é 日本 😀",
  `<a b="c">&amp; ]]> <!-- --> &#0;'</a>`,
  "'); DROP TABLE components; --",
  String.raw`C:\users\u0041 \\u005c \u004` + "\u0001\\",
  '{ "$number": "NaN" }',
  "__proto__",
  "__proto_",
  "constructor",
  "$number",
  "$$number",
  "NaN",
  "007",
];

export const NASTY_NUMBERS = [
  -0,
  NaN,
  Infinity,
  -Infinity,
  0.1,
  5e-324,
  1e21,
  2 ** 32,
  -(2 ** 32),
  -(2 ** 31) - 1,
  2 ** 53 - 1,
];

export const Switch = defineComponent({
  name: "Switch",
  config: { label: t.string(), seconds: t.double({ default: 1 }) },
  data: { presses: t.integer() },
  states: ["off", "on"],
  inputs: { press: t.signal() },
  outputs: { count: t.integer() },
  on: {
    press(self) {
      self.out.count(++self.data.presses);
      self.enter("on");
      self.after(self.config.seconds, "release");
    },
  },
  timers: { release: (self) => self.enter("off") },
});

export const Display = defineComponent({
  name: "Display",
  config: { position: t.vec3(), owner: t.ref(), limit: t.double({ default: Infinity }) },
  data: { shown: t.vector(t.integer()) },
  inputs: { show: t.integer() },
  on: { show: (self, value) => void self.data.shown.push(value) },
});

const Panel = defineComposite({
  name: "Panel",
  parts: { button: { type: "Switch", config: { seconds: 0.5 } }, display: "Display" },
  wires: [{ from: "button.count", to: "display.show" }],
  inputs: { press: "button.press" },
  outputs: { count: "button.count" },
  config: { label: "button.label" },
  state: "button",
});

export const LABEL = 'Tür <1> & "2"\n';

export function emptyManager(): ComponentManager {
  const manager = new ComponentManager({ tickRate: 60 });
  manager.register(Switch);
  manager.register(Display);
  return manager;
}

/** The graph in test/fixtures: ten ticks after a press, with a timer and a delayed message under way. */
export function sampleManager(): ComponentManager {
  const manager = emptyManager();
  const panel = manager.create(Panel, { label: LABEL });
  const display = manager.create(Display, { position: { x: 1.5, y: -0, z: 2 }, owner: panel });
  const relay = manager.create(Switch);
  manager.connect(panel, "count", display, "show", { delay: 1 });
  manager.connect(panel, "count", relay, "press", { when: "off" });
  panel.send("press");
  for (let tick = 0; tick < 10; tick++) manager.tick();
  return manager;
}

/** A graph that has the value in every place that holds one, and the name in every place that holds a name. */
export function graphHolding(value: SavedGraph["components"][number]["config"][string], name = "name"): SavedGraph {
  const record = { [name]: value };
  return {
    version: 1,
    tickRate: 59.94,
    ticks: 2 ** 40,
    nextId: 9,
    composites: [
      {
        name,
        doc: name,
        state: name,
        parts: { [name]: { type: name, config: record } },
        wires: [{ from: name, to: name, when: name, delay: 0.1 }],
        inputs: { [name]: [name, "other"] },
        outputs: { [name]: name },
        config: { [name]: [name] },
      },
    ],
    components: [
      { id: 7, type: name, version: 1, config: {}, data: {}, outputs: {} },
      {
        id: 2,
        type: name,
        version: 3,
        parent: 7,
        part: name,
        state: name,
        config: record,
        data: record,
        outputs: record,
      },
    ],
    connections: [{ from: 7, output: name, to: 2, input: name, when: name, delay: 1 / 3 }],
    pending: [
      { ticks: 1, component: 2, timer: name },
      { ticks: 2, component: 2, input: name },
      { ticks: 3, component: 2, input: name, from: 7, value },
    ],
  };
}

export const encode = (text: string) => new TextEncoder().encode(text);
export const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
