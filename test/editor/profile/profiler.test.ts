import { defineEntity, defineSystem, State, t } from "guff";
import { createHeadlessGame } from "guff/node";
import { expect, onTestFinished, test } from "vitest";
import { Scope } from "../../../src/core/scope.js";
import { createSession } from "../../../src/editor/model/create-session.js";
import { watchLoads } from "../../../src/editor/profile/loads.js";
import { Profiler } from "../../../src/editor/profile/profiler.js";
import { SESSION } from "../../../src/game/state.js";
import { levelBytes, room } from "../../support/levels.js";

test("each system and type of entity is charged its own time, and nothing stays behind", async () => {
  let clock = 0;
  const Bell = defineEntity({ name: "bell", inputs: { ring: t.signal() }, on: { ring: () => void (clock += 5) } });
  const wind = defineSystem({
    name: "wind",
    start(world, { on }) {
      on("move", () => {
        clock += 1;
        world.all(Bell)[0].send("ring");
        clock += 2;
      });
    },
  });
  const Moth = defineEntity({ name: "moth", systems: [wind], tick: () => void (clock += 2) });
  class Play extends State {
    world;
    async onLoad() {
      this.world = await this.loadWorld("cell", { entities: [Bell, Moth] });
    }
    onUpdate() {
      clock += 7;
    }
  }
  const entities = ["info_player_start", "bell", "moth", "moth"].map((classname) => ({ classname, origin: "0 0 25" }));
  const files = [{ "maps/cell.bsp": levelBytes({ brushes: room([-64, -64, 0], [64, 64, 128]), entities }) }];
  const game: any = await createHeadlessGame({ files, states: { play: Play } });
  const { world } = game.state;
  const session = createSession({ manager: world.manager, host: { clock: { paused: false } as never } });
  onTestFinished(() => [session, game].forEach((each) => each.dispose()));

  const profiler = new Profiler(game, game.state[SESSION], () => clock);
  for (let frame = 0; frame < 4; frame++) game.loop.frame((frame * 1000) / 30);
  const { tick, frame } = profiler.take();
  expect(tick.rows.slice(0, 3)).toEqual([
    { name: "entity bell", milliseconds: 5 },
    { name: "entity moth", milliseconds: 4 },
    { name: "system wind", milliseconds: 3 },
  ]);
  expect([tick.milliseconds, frame.milliseconds, tick.perSecond / frame.perSecond]).toEqual([12, 7, 1.5]);
  profiler.dispose();
  expect([world.meter, Object.hasOwn(game, "tick"), Object.hasOwn(world.ticker, "tick")]).toEqual([
    undefined,
    false,
    false,
  ]);

  const scope = new Scope();
  const loads = watchLoads(game.files, scope);
  const reading = Promise.allSettled([game.files.read("maps/cell.bsp"), game.files.text("gone.txt")]);
  expect(loads.map(({ path, milliseconds }) => [path, milliseconds])).toEqual([
    ["maps/cell.bsp", undefined],
    ["gone.txt", undefined],
  ]);
  await reading;
  expect(loads.map(({ bytes }) => bytes)).toEqual([files[0]["maps/cell.bsp"].length, undefined]);
  scope.dispose();
});
