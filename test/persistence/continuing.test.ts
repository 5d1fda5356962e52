import fc from "fast-check";
import { type Component, ComponentManager, defineComponent, defineComposite, t } from "guff/components";
import { json, load, save } from "guff/persistence";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random.js";
import { decode, FORMATS, NASTY_NUMBERS, NASTY_STRINGS } from "./graphs.js";

const Packet = t.struct("Packet", {
  text: t.string(),
  ["__proto__"]: t.double(),
  $number: t.float(),
  hops: t.integer(),
  sender: t.ref(),
});

const Relay = defineComponent({
  name: "Relay",
  config: { ["__proto__"]: t.string(), rest: t.double(), friend: t.ref() },
  data: { held: t.vector(Packet), age: t.integer() },
  states: ["idle", "busy"],
  inputs: { take: Packet, flush: t.signal() },
  outputs: { give: Packet },
  on: {
    take(self, packet) {
      if (self.data.held.length < 3) self.data.held.push({ ...packet });
      if (self.is("busy")) return;
      self.enter("busy");
      self.out.give({ ...packet, hops: packet.hops + self.data.age });
      self.after(self.config.rest, "rested");
    },
    flush(self) {
      self.data.held.shift();
      self.after(self.config.rest * 2, "forward");
    },
  },
  timers: {
    rested: (self) => self.enter("idle"),
    forward(self) {
      const packet = self.data.held.pop();
      if (packet) self.out.give({ ...packet, sender: self.config.friend });
    },
  },
  tick(self) {
    self.data.age++;
  },
});

const Pair = defineComposite({
  name: "Pair",
  parts: { first: Relay, second: { type: Relay, config: { rest: 0.05 } } },
  wires: [{ from: "first.give", to: "second.take", delay: 0.04 }],
  inputs: { take: "first.take", flush: ["first.flush", "second.flush"] },
  outputs: { give: "second.give" },
  config: { rest: "first.rest", friend: "second.friend" },
});

const Nest = defineComposite({
  name: "Nest",
  parts: { pair: Pair, last: Relay },
  wires: [{ from: "pair.give", to: "last.take", when: "idle" }],
  inputs: { take: "pair.take", flush: "last.flush" },
  outputs: { give: "last.give" },
  config: { rest: ["pair.rest", "last.rest"], friend: "last.friend" },
  state: "last",
});

/** Does one random thing to a manager, as a player or an editor might. */
function meddle(manager: ComponentManager, random: Random): void {
  const outer = [...manager.components];
  const roll = random.next();
  if (outer.length < 2 || roll < 0.15) {
    const config = { rest: random.float(0.01, 0.2), friend: outer.length > 0 ? random.pick(outer) : null };
    if (random.chance(0.5)) manager.create(random.pick([Pair.name, Nest.name]), config);
    else manager.create(Relay, { ...config, ["__proto__"]: random.pick(NASTY_STRINGS) });
  } else if (roll < 0.55) {
    const when = random.pick([undefined, undefined, "idle", "busy"]);
    const delay = random.pick([undefined, random.float(0, 0.3)]);
    manager.connect(random.pick(outer), "give", random.pick(outer), random.pick(["take", "flush"]), { when, delay });
  } else if (roll < 0.6) {
    manager.remove(random.pick(outer));
  } else if (roll < 0.63) {
    manager.clone(random.pick(outer));
  } else if (roll < 0.68) {
    const connections = [...manager.connections];
    if (connections.length > 0) manager.disconnect(random.pick(connections));
  } else {
    const numbers = { ["__proto__"]: random.pick(NASTY_NUMBERS), $number: random.pick(NASTY_NUMBERS) };
    random
      .pick(outer)
      .send("take", { text: random.pick(NASTY_STRINGS), ...numbers, hops: 0, sender: random.pick(outer) });
  }
}

function play(manager: ComponentManager, seed: number, ticks: number): void {
  const random = new Random(seed);
  for (let tick = 0; tick < ticks; tick++) {
    while (random.chance(0.55)) meddle(manager, random);
    manager.tick();
  }
}

/** Text that tells every two values apart, written without the code under test. */
function show(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) => {
    if (typeof each === "number") return Object.is(each, -0) ? "#-0" : `#${each}`;
    return (each as Component | null)?.send ? `@${(each as Component).id}` : each;
  });
}

function future(manager: ComponentManager, seed: number): string[] {
  const log: string[] = [];
  manager.observe({
    onMessage: ({ to, input, value }) => log.push(show([manager.ticks, to, input, value])),
    onStateChange: (change) => log.push(show([manager.ticks, change])),
  });
  play(manager, seed, 40);
  for (const { id, type, state, config, data } of manager.components) log.push(show([id, type, state, config, data]));
  return log;
}

function newManager(): ComponentManager {
  const manager = new ComponentManager({ tickRate: 50 });
  manager.register(Nest);
  manager.register(Pair);
  manager.register(Relay);
  return manager;
}

describe.each(FORMATS)("$name", (format) => {
  test("a random graph, saved at a random tick, goes on exactly as the unsaved one", async () => {
    let events = 0;
    const property = fc.asyncProperty(fc.nat(), fc.nat(80), async (seed, ticks) => {
      const [original, loaded] = [newManager(), newManager()];
      play(original, seed, ticks);
      const bytes = await save(original, format);
      expect(await load(loaded, bytes)).toEqual({ warnings: [] });
      expect(decode(await save(loaded, json))).toBe(decode(await save(original, json)));

      const expected = future(original, seed + 1);
      expect(future(loaded, seed + 1)).toEqual(expected);
      events += expected.length;
    });
    await fc.assert(property, { seed: format.name.charCodeAt(0), numRuns: 30 });
    expect(events).toBeGreaterThan(3000);
  });

  test("so does one that has passed through a manager that knows none of its types", async () => {
    const [original, stranger, loaded] = [newManager(), new ComponentManager({ tickRate: 50 }), newManager()];
    play(original, 7, 60);
    const { warnings } = await load(stranger, await save(original, format));
    expect(warnings.length).toBeGreaterThan(0);
    await load(loaded, await save(stranger, format));
    expect(future(loaded, 8)).toEqual(future(original, 8));
  });
});
