import { type Component, ComponentManager } from "guff/components";
import { cbor, json, load, save, sqlite, xml } from "guff/persistence";
import { describe, expect, test } from "vitest";
import { DRY, Plant, Tube, Valve } from "../../examples/valve/components/index.js";

const WATER = { liquid: "water", pressure: 4, velocity: 2 };

function run(manager: ComponentManager, ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) manager.tick();
}

/** How many ticks pass before something holds. */
function ticksUntil(manager: ComponentManager, holds: () => boolean): number {
  const start = manager.ticks;
  while (!holds()) {
    if (manager.ticks - start > 2000) throw new Error(`It never came to hold: ${holds.toString()}`);
    manager.tick();
  }
  return manager.ticks - start;
}

function watch(manager: ComponentManager, plant: Plant) {
  const parts = plant.parts;
  const nameOf = (part: Component) => Object.entries(parts).find(([, each]) => each === part)?.[0];
  const events: string[] = [];
  manager.observe({
    onMessage: ({ to, input }) => events.push(`${nameOf(to)}.${input}`),
    onStateChange: ({ component, to }) => events.push(`${nameOf(component)} is ${to}`),
  });
  const statesOf = (name: string) =>
    events.filter((event) => event.startsWith(`${name} is`)).map((event) => event.split(" ")[2]);
  return { manager, plant, ...parts, events, statesOf };
}

function createPlant({ open = false, pressure = 0 } = {}) {
  const manager = new ComponentManager();
  const plant = manager.create(Plant);
  if (open) plant.send("control", "open");
  run(manager, 200);
  if (pressure > 0) plant.send("pressure", pressure);
  run(manager, 600);
  return watch(manager, plant);
}

describe("a tube", () => {
  test.each([
    [8, 0.2, 60],
    [16, 0.2, 120],
    [8, 0.4, 30],
  ])("of %d m by %d m passes its conditions on after %d ticks", (length, diameter, ticks) => {
    const manager = new ComponentManager();
    const tube = manager.create(Tube, { length, diameter });
    const next = manager.create(Tube);
    manager.connect(tube, "outflow", next, "inflow");
    tube.send("inflow", WATER);
    expect(ticksUntil(manager, () => next.is("filling"))).toBe(ticks);
    expect(tube.data.output).toEqual(WATER);
  });

  test("delays each of many changes alike, and keeps the last of one tick", () => {
    const manager = new ComponentManager();
    const tube = manager.create(Tube);
    for (let tick = 1; tick <= 300; tick++) {
      tube.send("inflow", DRY);
      tube.send("inflow", { ...WATER, velocity: tick });
      manager.tick();
      expect(tube.data.output.velocity).toBe(Math.max(0, tick - 59));
    }
  });

  test("fills, is full, empties and is empty", () => {
    const { manager, plant, inlet, outlet, statesOf } = createPlant({ open: true });
    expect(inlet.state).toBe("empty");
    plant.send("pressure", 4);
    run(manager, 600);
    expect([inlet.data.level, outlet.data.output]).toEqual([1, WATER]);
    plant.send("pressure", 0);
    run(manager, 600);
    for (const name of ["inlet", "outlet"]) expect(statesOf(name)).toEqual(["filling", "full", "emptying", "empty"]);
    expect([inlet.data.level, outlet.data.output]).toEqual([0, DRY]);
  });

  test("rings the alarm as it bursts, though the valve never feels the pressure", () => {
    const { manager, plant, valve, alarm } = createPlant({ open: true, pressure: 4 });
    plant.send("pressure", 15);
    run(manager, 600);
    expect([valve.state, alarm.state, alarm.data.reading]).toEqual(["open", "ringing", 15]);
  });

  test("is damaged for good above its limit, runs dry, and starves what follows", () => {
    const { manager, plant, inlet, valve, outlet } = createPlant({ open: true, pressure: 4 });
    plant.send("pressure", 15);
    plant.send("pressure", 4);
    run(manager, 600);
    expect([inlet.state, inlet.data.level, valve.state, outlet.state]).toEqual(["damaged", 0, "open", "empty"]);
  });
});

describe("the valve", () => {
  test("opens and closes in its travel time, and turns back from where it is", () => {
    const { manager, plant, valve, statesOf } = createPlant();
    expect(valve.state).toBe("closed");
    plant.send("control", "open");
    expect(ticksUntil(manager, () => valve.is("open"))).toBe(120);
    plant.send("control", "close");
    run(manager, 30);
    plant.send("control", "open");
    expect(ticksUntil(manager, () => valve.is("open"))).toBe(30);
    plant.send("control", "close");
    expect(ticksUntil(manager, () => valve.is("closed"))).toBe(120);
    expect(statesOf("valve")).toEqual(["opening", "open", "closing", "opening", "open", "closing", "closed"]);
  });

  test("answers, when closed, that conditions were not propagated", () => {
    const { manager, plant, events, outlet } = createPlant();
    plant.send("pressure", 4);
    run(manager, 600);
    expect(events).toEqual([
      "pump.pressure",
      "pump is running",
      "inlet.inflow",
      "inlet is filling",
      "valve.inflow",
      "inlet.notPropagated",
      "inlet is full",
    ]);
    expect(outlet.state).toBe("empty");
  });

  test("makes its inlet tube fill faster when closed", () => {
    const [closed, open] = [false, true].map((open) => {
      const { manager, plant, inlet } = createPlant({ open });
      plant.send("pressure", 4);
      return ticksUntil(manager, () => inlet.is("full")) / manager.tickRate;
    });
    expect(closed).toBeCloseTo(2, 1);
    expect(open).toBeCloseTo(4, 1);
  });

  test("tells both tubes as it starts to open, and the inlet offers its conditions anew", () => {
    const { plant, events, inlet } = createPlant({ pressure: 4 });
    expect(inlet.data.blocked).toBe(true);
    plant.send("control", "open");
    expect(events).toEqual([
      "valve.control",
      "valve is opening",
      "inlet.flowChanged",
      "outlet.flowChanged",
      "valve.inflow",
    ]);
    expect(inlet.data.blocked).toBe(false);
  });

  test("throttles while it moves, passes all when open, and nothing once closed", () => {
    const { manager, plant, valve, inlet, outlet } = createPlant({ pressure: 4 });
    for (const [command, settled] of [
      ["open", WATER],
      ["close", DRY],
    ] as const) {
      plant.send("control", command);
      run(manager, 60);
      expect(valve.data.output).toEqual({ ...WATER, velocity: 1 });
      run(manager, 600);
      expect(outlet.data.output).toEqual(settled);
    }
    expect([inlet.state, inlet.data.blocked, outlet.state]).toEqual(["full", true, "empty"]);
  });

  test("delays a change, when open, like a piece of tube", () => {
    const { manager, plant, outlet } = createPlant({ open: true, pressure: 4 });
    plant.send("liquid", "oil");
    expect(ticksUntil(manager, () => outlet.data.output.liquid === "oil")).toBe(60 + 15 + 60);
  });

  test.each([
    [false, "empty"],
    [true, "full"],
  ])("jams above its limit, and rings the alarm (open: %s)", (open, outletState) => {
    const { manager, plant, valve, outlet, alarm } = createPlant({ open, pressure: 8 });
    expect(alarm.state).toBe("quiet");
    plant.send("pressure", 9);
    ticksUntil(manager, () => valve.is("damaged"));
    plant.send("control", open ? "close" : "open");
    run(manager, 600);
    expect([valve.state, outlet.state, alarm.state, alarm.data.reading]).toEqual([
      "damaged",
      outletState,
      "ringing",
      9,
    ]);
  });

  test("stays where it jams", () => {
    const manager = new ComponentManager();
    const valve = manager.create(Valve);
    valve.send("control", "open");
    run(manager, 60);
    valve.send("inflow", { ...WATER, pressure: 9 });
    run(manager, 600);
    expect([valve.state, valve.data.output.velocity]).toEqual(["damaged", 1]);
    expect(valve.data.opening).toBeCloseTo(0.5);
  });

  test.each([false, true])(
    "is destroyed by still more, and then neither holds nor passes anything (open: %s)",
    (open) => {
      const { manager, plant, inlet, outlet, alarm, statesOf } = createPlant({ open, pressure: 4 });
      for (const pressure of [9, 12, 4]) {
        plant.send("pressure", pressure);
        run(manager, 400);
      }
      expect(statesOf("valve")).toEqual(["damaged", "destroyed"]);
      expect([inlet.data.blocked, outlet.state, alarm.data.reading]).toEqual([false, "empty", 12]);
    },
  );
});

test.each(Object.entries({ json, xml, cbor, sqlite }))(
  "a plant saved in mid-flow as %s goes on alike",
  async (_, format) => {
    const original = createPlant({ pressure: 4 });
    original.plant.send("control", "open");
    for (const pressure of [5, 6, 12]) {
      original.plant.send("pressure", pressure);
      run(original.manager, 10);
    }
    const manager = new ComponentManager();
    manager.register(Plant);
    await load(manager, await save(original.manager, format));
    const copy = watch(manager, manager.get(original.plant.id) as Plant);

    original.events.length = 0;
    for (let tick = 0; tick < 400; tick++) {
      original.manager.tick();
      copy.manager.tick();
      expect([copy.valve.data, copy.outlet.data]).toEqual([original.valve.data, original.outlet.data]);
    }
    expect(copy.events).toEqual(original.events);
    expect(copy.valve.state).toBe("destroyed");
  },
);
