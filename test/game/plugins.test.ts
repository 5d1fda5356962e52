import { Cache, State } from "guff";
import { createHeadlessGame } from "guff/node";
import { expect, test, vi } from "vitest";

const coded = (code, message = /./) => expect.objectContaining({ code, message: expect.stringMatching(message) });
const start = (plugins, options = {}) => createHeadlessGame({ states: { idle: State }, plugins, ...options });

/** Plugins that provide a service of their own name, and log when they start and stop. */
function pluginLog() {
  const log = [];
  const plugin = (name, needs = [], then = (_context): unknown => undefined) => ({
    name,
    needs,
    provides: [name],
    async start(context) {
      log.push(`+${name}`);
      context.scope.defer(() => log.push(`-${name}`));
      await then(context);
      context.provide(name, `the ${name}`);
    },
  });
  return { log, plugin };
}

test("plugins start in dependency order, before the states, and stop in reverse, after them", async () => {
  const { log, plugin } = pluginLog();
  class Play extends State {
    onEnter = () => log.push(`enter with ${this.game.use<string>("net")}`);
    onExit = () => log.push("exit");
  }
  const plugins = [plugin("chat", ["net", "files"]), plugin("net", ["clock"]), plugin("clock"), plugin("other")];
  const game = await start(plugins, { states: { play: Play } });
  game.dispose();
  expect(log.join(" ")).toBe("+clock +net +chat +other enter with the net exit -other -chat -net -clock");
});

test("when one throws while starting, it and those before it stop, in reverse", async () => {
  const { log, plugin } = pluginLog();
  const broken = plugin("net", ["clock"], () => Promise.reject(new Error("no route")));
  await expect(start([plugin("chat", ["net"]), broken, plugin("clock")])).rejects.toEqual(
    coded("plugin-failed", /"net" failed to start: no route/),
  );
  expect(log.join(" ")).toBe("+clock +net -net -clock");
});

test.each([
  ["plugin-cycle", /a > b > c > a/, (plugin) => [plugin("a", ["b"]), plugin("b", ["c"]), plugin("c", ["a"])]],
  ["unknown-service", /"a" needs "fiels".*Did you mean "files"/, (plugin) => [plugin("a", ["fiels"])]],
  ["bad-plugin", /name of another/, (plugin) => [plugin("a"), plugin("a")]],
  ["bad-plugin", /does not list it in "needs"/, (plugin) => [plugin("a", [], (context) => context.use("files"))]],
  ["bad-plugin", /did not provide/, () => [{ name: "a", provides: ["b"], start() {} }]],
  ["bad-plugin", /no hook "tick"/, (plugin) => [plugin("a", [], (context) => context.on("tick", () => {}))]],
  ["bad-plugin", /start function/, () => [undefined]],
])("a wrong set of plugins gives %s: %s", async (code, message, make) => {
  await expect(start(make(pluginLog().plugin))).rejects.toEqual(coded(code, message));
});

test("two provide one service, and the game picks at run time", async () => {
  const provider = (name, needs) => ({
    name,
    needs,
    provides: ["scene"],
    start: (context) => context.provide("scene", name),
  });
  using game = await start([provider("indoor"), provider("outdoor")]);
  expect([game.providers("scene"), game.use("scene"), game.use("scene", "indoor")]).toEqual([
    ["indoor", "outdoor"],
    "outdoor",
    "indoor",
  ]);
  game.choose("scene", "indoor");
  expect(game.use("scene")).toBe("indoor");
  expect(() => game.choose("scene", "space")).toThrow(coded("unknown-provider", /Valid: indoor, outdoor/));
  expect(() => game.use("scenery")).toThrow(coded("unknown-service"));
});

test("Guff's own subsystems are plugins, which a game's can wrap", async () => {
  const shouting = {
    name: "shouting",
    needs: ["config"],
    provides: ["config"],
    start: (context) => context.provide("config", { ...context.use("config"), tickRate: 30 }),
  };
  using game = await start([shouting]);
  expect([game.providers("config"), game.tickRate]).toEqual([["guff:config", "shouting"], 30]);
});

test("hooks run around each tick, and one that throws stops no other", async () => {
  const log = [];
  const onError = vi.fn();
  const hooks = {
    name: "hooks",
    start(context) {
      context.on("beforeTick", () => JSON.parse("{"));
      context.on("beforeTick", (step) => log.push(`before ${step}`));
      context.on("afterTick", () => log.push("after"));
    },
  };
  class Play extends State {
    onTick = () => log.push("tick");
  }
  using game = await start([hooks], { states: { play: Play }, tickRate: 50, onError });
  await game.step();
  expect(log).toEqual(["before 0.02", "tick", "after"]);
  expect(onError).toHaveBeenCalledOnce();
});

test("a plugin's assets are cached, follow their state, and are released with it or on failure", async () => {
  const log = [];
  const notes = {
    name: "notes",
    needs: ["files"],
    start(context) {
      const files = context.use("files");
      const cache = new Cache({
        load: (path) => (log.push("read"), files.text(path)),
        release: () => log.push("release"),
      });
      context.addLoader("note", {
        async load({ path, scope, owner }) {
          owner.watch(scope, () => log.push(owner.active ? "active" : "covered"));
          return JSON.parse((await scope.adopt(cache.acquire(path))).value);
        },
      });
    },
  };
  class Read extends State {
    async onLoad() {
      this.notes = await Promise.all([this.assets.load("note", "a.json"), this.assets.load("note", "a.json")]);
      await expect(this.assets.load("note", "torn.json")).rejects.toThrow(SyntaxError);
      await expect(this.assets.load("ntoe")).rejects.toEqual(coded("unknown-asset-kind", /"note"/));
    }
  }
  const files = [{ "a.json": "[1]", "torn.json": "[" }];
  using game = await start([notes], { states: { read: Read, idle: State }, files });
  const { notes: loaded, parent } = game.state;
  parent.pushState("idle");
  parent.changeState("idle");
  await game.step();
  expect(loaded).toEqual([[1], [1]]);
  expect(log.join(" ")).toBe("read read release active active covered covered release");
});

test("several may wrap one service, each around those listed before it, also when it asks late", async () => {
  const base = { name: "base", provides: ["greet"], start: (context) => context.provide("greet", () => "hi") };
  const wrapper = (name) => ({
    name,
    needs: ["greet"],
    provides: ["greet"],
    start: (context) => context.provide("greet", () => `${name}(${context.use("greet")()})`),
  });
  using once = await start([base, wrapper("a")]);
  expect(once.use("greet")()).toBe("a(hi)");
  using twice = await start([base, wrapper("a"), wrapper("b")]);
  expect(twice.use("greet")()).toBe("b(a(hi))");
  await expect(start([wrapper("a"), wrapper("b")])).rejects.toEqual(coded("unknown-service", /"a" needs "greet"/));
});

test("a plugin that throws as it stops does not hide why the start failed", async () => {
  const { plugin } = pluginLog();
  const onError = vi.fn();
  const untidy = plugin("untidy", [], (context) => context.scope.defer(() => JSON.parse("{")));
  const broken = plugin("net", [], () => Promise.reject(new Error("no route")));
  await expect(start([untidy, broken], { onError })).rejects.toEqual(coded("plugin-failed", /no route/));
  expect(onError.mock.calls).toEqual([[expect.any(SyntaxError)]]);
});
