import { MasterState, State, StateGroup } from "guff";
import { createHeadlessGame } from "guff/node";
import { describe, expect, test, vi } from "vitest";
import { deferred, stateLog } from "../support/logging-states.js";

const coded = (code) => expect.objectContaining({ code });

describe("changing state", () => {
  test("the first state is entered under the master state, with its arguments", async () => {
    const { logged, takeLog } = stateLog();
    const onLoad = vi.fn();
    using game = await createHeadlessGame({ states: { a: logged({ onLoad }), b: logged() }, args: { map: "one" } });
    await game.step(2);
    expect(takeLog()).toBe("a.load a.enter a.tick a.tick");
    expect(onLoad).toHaveBeenCalledWith({ map: "one" });
    expect(game.state.parent).toBeInstanceOf(MasterState);
  });

  test("the next state loads before the last is released, and after the callback that asked", async () => {
    const { logged, takeLog } = stateLog();
    let duringCallback;
    const a = logged({
      onTick() {
        this.parent.changeState("b");
        duringCallback = takeLog();
      },
    });
    using game = await createHeadlessGame({ states: { a, b: logged() } });
    await game.step(2);
    expect(duringCallback).toBe("a.load a.enter a.tick");
    expect(takeLog()).toBe("b.load a.exit a.released b.enter b.tick");
  });

  test("a state can change to a fresh instance of itself", async () => {
    using game = await createHeadlessGame({ states: { play: class extends State {} } });
    const first = game.state;
    first.parent.changeState("play");
    await game.step(0);
    expect(game.state).not.toBe(first);
    expect([first.active, game.state.active]).toEqual([false, true]);
  });

  test("requests apply in order; a covered state does not tick; a change exits the stack from the top", async () => {
    const { logged, takeLog } = stateLog();
    using game = await createHeadlessGame({ states: { a: logged(), b: logged(), c: logged(), d: logged() } });
    const { parent } = game.state;
    takeLog();

    parent.pushState("b");
    parent.pushState("c");
    parent.popState();
    await game.step();
    expect(takeLog()).toBe("b.load a.pause b.enter c.load b.pause c.enter c.exit c.released b.resume b.tick");

    parent.changeState("d");
    await game.step();
    expect(takeLog()).toBe("d.load b.exit b.released a.exit a.released d.enter d.tick");
  });

  test("no tick runs during a load", async () => {
    const { logged, takeLog } = stateLog();
    const gate = deferred();
    using game = await createHeadlessGame({ states: { a: logged(), b: logged({ onLoad: () => gate.promise }) } });
    game.state.parent.changeState("b");
    const stepping = game.step();
    await new Promise((resolve) => setTimeout(resolve));
    expect(takeLog()).toBe("a.load a.enter b.load");
    gate.resolve();
    await stepping;
    expect(takeLog()).toBe("a.exit a.released b.enter b.tick");
  });
});

describe("groups", () => {
  async function campaign() {
    const { logged, takeLog } = stateLog();
    const group = logged({ states: { one: logged(), two: logged() } }, StateGroup);
    const game = await createHeadlessGame({ states: { group, pause: logged(), menu: logged() } });
    return { game, takeLog };
  }

  test("a group enters its first state, ticks before it, and outlives it", async () => {
    const { game, takeLog } = await campaign();
    await game.step();
    expect(takeLog()).toBe("group.load one.load group.enter one.enter group.tick one.tick");
    game.state.parent.changeState("two");
    await game.step(0);
    expect(takeLog()).toBe("two.load one.exit one.released two.enter");
    expect(game.state.parent.name).toBe("group");
  });

  test("an unknown name goes up, and covers or exits the whole group", async () => {
    const { game, takeLog } = await campaign();
    const one = game.state;
    takeLog();
    one.parent.pushState("pause");
    await game.step();
    expect(takeLog()).toBe("pause.load one.pause group.pause pause.enter pause.tick");
    game.state.parent.popState();
    one.parent.changeState("menu");
    one.parent.changeState("two");
    await game.step(0);
    expect(takeLog()).toBe(
      "pause.exit pause.released group.resume one.resume " +
        "menu.load one.exit one.released group.exit group.released menu.enter",
    );
  });

  test("a state that enters a covered group starts paused", async () => {
    const { game, takeLog } = await campaign();
    const { parent } = game.state;
    parent.pushState("pause");
    await game.step(0);
    takeLog();
    parent.changeState("two");
    await game.step();
    expect(takeLog()).toBe("two.load one.exit one.released two.enter two.pause pause.tick");
  });
});

describe("errors", () => {
  test("a failed load releases what it took, keeps the old state and is reported", async () => {
    const { logged, takeLog } = stateLog();
    const broken = logged({ onLoad: () => Promise.reject(new Error("no such map")) });
    const group = logged({ states: { broken } }, StateGroup);
    using game = await createHeadlessGame({ states: { a: logged(), group } });
    takeLog();
    game.state.parent.changeState("group");
    await expect(game.step()).rejects.toThrow("no such map");
    await game.step();
    expect(takeLog()).toBe("group.load broken.load broken.released group.released a.tick");
  });

  test("onError takes errors instead, and a throwing onExit still releases", async () => {
    const { logged, takeLog } = stateLog();
    const onError = vi.fn();
    const onExit = () => JSON.parse("{");
    using game = await createHeadlessGame({ states: { a: logged({ onExit }), b: logged() }, onError });
    game.state.parent.changeState("b");
    await game.step();
    expect(onError).toHaveBeenCalledExactlyOnceWith(expect.any(SyntaxError));
    expect(takeLog()).toContain("a.exit a.released b.enter b.tick");
  });

  test("wrong names and pops are refused with a code", async () => {
    using game = await createHeadlessGame({ states: { menu: State, play: State } });
    const { parent } = game.state;
    expect(() => parent.changeState("plya")).toThrow(/Did you mean "play"/);
    expect(() => parent.pushState("toString")).toThrow(coded("unknown-state"));
    parent.popState();
    await expect(game.step()).rejects.toEqual(coded("nothing-to-pop"));
    expect(game.state.name).toBe("menu");
  });

  class Restless extends State {
    onEnter() {
      this.parent.changeState("a");
    }
  }
  class Bottomless extends StateGroup {
    states = { again: Bottomless };
  }
  class Forgetful extends State {
    constructor() {
      super(undefined);
    }
  }

  test.each([
    ["no-states", { states: {} }],
    ["no-states", { states: { a: StateGroup } }],
    ["bad-state", { states: { a: class {} } }],
    ["bad-state", { states: { a: Forgetful } }],
    ["state-loop", { states: { a: Restless } }],
    ["state-loop", { states: { a: Bottomless } }],
    ["unknown-state", { states: { a: State }, first: "b" }],
    ["bad-argument", { states: { a: State }, tickRate: 0 }],
    ["bad-argument", { states: { a: State }, files: "assets" }],
    ["unknown-control", { states: { a: State }, bindings: { jump: "space bar" } }],
  ])("a game that cannot start is refused: %s (%#)", async (code, options) => {
    await expect(createHeadlessGame(options)).rejects.toEqual(coded(code));
  });
});

describe("disposal", () => {
  test("mid-load, late results are released and the state is never entered", async () => {
    const { logged, takeLog } = stateLog();
    const download = deferred();
    const late = { dispose: vi.fn() };
    const b = logged({
      async onLoad() {
        await this.assets.custom(() => download.promise);
      },
    });
    const game = await createHeadlessGame({ states: { a: logged(), b } });
    game.state.parent.changeState("b");
    const stepping = game.step();
    await vi.waitFor(() => expect(takeLog()).toContain("b.load"));

    game.dispose();
    await stepping;
    download.resolve(late);
    await vi.waitFor(() => expect(late.dispose).toHaveBeenCalledOnce());
    expect(takeLog()).toBe("b.released a.exit a.released");
    await expect(game.step()).rejects.toEqual(coded("disposed"));
  });

  test.each(["onLoad", "onEnter", "onTick", "onPause", "onResume", "onExit"])(
    "from inside %s, every state is released once and hears nothing after",
    async (event) => {
      const { logged, takeLog } = stateLog();
      const b = logged({
        [event]() {
          this.game.dispose();
        },
      });
      const game = await createHeadlessGame({ states: { a: logged(), b, c: logged() } });
      const { parent } = game.state;
      const moves = [() => parent.changeState("b"), () => parent.pushState("c"), () => parent.popState()];
      for (const move of [...moves, () => parent.changeState("c")]) {
        move();
        if (!parent.scope.disposed) await game.step();
      }

      const log = takeLog().split(" ");
      const count = (entry) => log.filter((each) => each === entry).length;
      for (const name of ["a", "b", "c"]) {
        expect(count(`${name}.released`)).toBe(count(`${name}.load`));
        expect(count(`${name}.exit`)).toBe(count(`${name}.enter`));
      }
      expect(log.at(-1)).toMatch(/released$/);
    },
  );
});
