import { defineEntity, loadWorld } from "guff";
import { rigidBody } from "guff/physics";
import { openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { ComponentManager, defineComponent, t } from "../../../src/entry/components.js";
import { createSession } from "../../../src/editor/model/create-session.js";
import { yard } from "../../physics/yard.js";
import { debugWorld } from "../rewind/debugged-world.js";

const LEVEL = [
  { classname: "trigger_once", targetname: "plate", box: [2, 0, -2, 3, 2, 2] },
  { classname: "func_button", targetname: "switch", box: [1.5, 0, -0.5, 1.7, 3, 0.5] },
  { classname: "logic_counter", targetname: "both", count: "2" },
  { classname: "logic_gate", targetname: "orphan", startOpen: "1" },
  { classname: "logic_counter", targetname: "after" },
  { classname: "func_door", targetname: "vault", box: [10, 0, -2, 10.5, 3, 2], angle: "-1", wait: "-1" },
];

async function open() {
  const world: any = await loadWorld(await openFiles([yard(LEVEL)]), "yard");
  const wire = (from, output, to, input, options) =>
    world.manager.connect(world.find(from), output, world.find(to), input, options);
  wire("plate", "fired", "both", "add", { delay: 0.25 });
  wire("switch", "pressed", "both", "add");
  wire("both", "reached", "vault", "open");
  wire("orphan", "passed", "after", "add");
  wire("after", "reached", "vault", "toggle");
  const debugged = debugWorld(world);
  const { debug, keyOf } = debugged;
  const explain = (name) => debug.explain(keyOf(name)).get();
  const chain = (entry) => [entry, ...debug.causesOf(entry)].map(({ text }) => text);
  return { world, explain, chain, ...debugged };
}

test("a chain leads back to a key or a touch, through a delay and a door's travel, and outlives a rewind", async () => {
  const { world, debug, play, explain, chain } = await open();
  play(1, () => ({ pressed: ["use"] }));
  expect(chain(explain("switch").stateChange).slice(-2)).toEqual(["→ switch.use", "player pressed use"]);
  play(30);
  world.player.teleport(world.player.position.clone().set(2.5, 0.76, 1.5));
  play(5, () => ({ moveY: 0.1 }));
  // The delayed message is on its way, and a rewind makes it anew.
  debug.scrub(34);
  debug.resume();
  play(60);
  expect(chain(explain("vault").stateChange)).toEqual([
    "vault is open (was opening)",
    "vault acted by itself",
    "vault is opening (was closed)",
    "both.reached → vault.open",
    expect.stringContaining("→ both.add"),
    "→ plate.fire",
    "player touched plate",
  ]);
});

test("a chain leads through a system, by the last order that its entity got", async () => {
  const Ball = defineEntity({ name: "ball", with: [rigidBody({ mass: 1, radius: 0.3 })] });
  const world: any = await loadWorld(await openFiles([yard(LEVEL)]), "yard", { entities: [Ball] });
  const ball = world.spawn(Ball, { position: world.player.position.clone().set(-4, 0.3, 0) });
  world.manager.connect(world.find("switch"), "pressed", ball, "push", { value: { x: 0, y: 5, z: 0 } });
  world.manager.connect(ball, "hit", world.find("vault"), "open");
  const { debug, keyOf, play } = debugWorld(world);
  play(1, () => ({ pressed: ["use"] }));
  play(90);
  const chain = debug.causesOf(debug.explain(keyOf("vault")).get().stateChange).map(({ text }) => text);
  expect(chain).toContainEqual(expect.stringMatching(/^A system acted for ball.*, whose last order/));
  expect(chain).toContainEqual(expect.stringMatching(/^switch\.pressed → ball.*push/));
  expect(chain.at(-1)).toBe("player pressed use");
});

test("a door that stayed shut shows what could open it, what has not fired, and what never can", async () => {
  const { world, debug, play, explain, session } = await open();
  play(30, (tick) => ({ pressed: tick === 0 ? ["use"] : [] }));
  const never = "Nothing in the level can set off after.";
  expect(explain("vault")).toMatchObject({
    stateChange: undefined,
    ways: {
      wires: [
        {
          text: "both.reached → open",
          count: 0,
          never: undefined,
          source: {
            wires: [
              { text: "plate.fired → add", count: 0, source: { wires: [], others: ["a touch"] } },
              { text: "switch.pressed → add", count: 1, source: undefined },
            ],
          },
        },
        { text: "after.reached → toggle", never, source: { wires: [{ source: { wires: [], others: [] } }] } },
      ],
    },
  });
  expect([...debug.neverFiring.get().values()]).toEqual(["Nothing in the level can set off orphan.", never]);

  world.manager.connect(world.find("plate"), "fired", world.find("orphan"), "fire");
  session.refresh();
  expect(debug.neverFiring.get().size).toBe(0);
});

test("messages that wait together keep their own causes, and a loop's chain is bounded", () => {
  const Node = defineComponent({
    name: "Node",
    inputs: { pass: t.integer(), wind: t.signal() },
    outputs: { next: t.integer(), rang: t.signal() },
    on: {
      pass: (self, left) => {
        if (left > 0) self.out.next(left - 1);
      },
      wind: (self) => self.after(0, "ring"),
    },
    timers: {
      ring(self) {
        self.after(0, "ring");
        self.out.next(0);
      },
    },
  });
  const manager = new ComponentManager();
  const [a, b, c, d, loop] = Array.from({ length: 5 }, () => manager.create(Node));
  for (const [from, to] of [
    [a, b],
    [a, c],
    [b, d],
    [c, d],
    [loop, loop],
  ])
    manager.connect(from, "next", to, "pass");
  const session = createSession({ manager });
  const { debug } = session;
  const chainAt = (index) => debug.causesOf(debug.status.get().log.at(index)).map(({ text }) => text);

  debug.send(session.keyOf(a), "input", "pass", 2);
  expect(chainAt(-2)).toEqual(["Node 1.next → Node 2.pass: 1", "→ Node 1.pass: 2", "Sent from the editor"]);
  expect(chainAt(-1)[0]).toBe("Node 1.next → Node 3.pass: 1");

  debug.send(session.keyOf(b), "input", "wind");
  for (let tick = 0; tick < 50; tick++) debug.step();
  expect(chainAt(-1)).toEqual(["The timer ring of Node 2 ran out", "→ Node 2.wind", "Sent from the editor"]);

  debug.send(session.keyOf(loop), "input", "pass", 1000);
  expect(chainAt(-1).length).toBeLessThanOrEqual(201);
  expect([chainAt(-1)[0], chainAt(-1).at(-1)]).toEqual([
    "Node 5.next → Node 5.pass: 1",
    "What came before is not held",
  ]);
  expect(debug.neverFiring.get().size).toBe(0);
  session.dispose();
});
