import { createGame, State } from "guff";
import type { Runtime } from "../../src/game/runtime.js";
import { Blast, PostProcessing } from "guff/effects";
import { menusOf } from "guff/menus";
import { SpotLight } from "three";
import { Burst } from "../../station/src/effects.js";
import type { Play } from "../../station/src/screens/play.js";
import { plugins, Station } from "../../station/src/station.js";
import { watchGlObjects } from "./gl-census.js";

const TICKS_PER_ROUND = 4000;
const PAUSES_PER_ROUND = 5;
const TICKS_PER_FRAME = 400;

/** The game itself draws no text with WebGL. */
class Caption extends State {
  override async onLoad(): Promise<void> {
    const font = await this.assets.font();
    this.overlay.add(font.text("Soak"));
  }
}

class SoakedStation extends Station {
  override onLoad(): Promise<void> {
    this.states = { ...this.states, caption: Caption };
    return super.onLoad();
  }
}

const countGlObjects = watchGlObjects();
const game = (await createGame({
  files: ["assets/"],
  config: "config.lua",
  states: { station: SoakedStation },
  plugins,
  seed: 1,
  onError: reportError,
})) as Runtime;
await game.start();
const station = game.state.parent as Station;
const done = { changes: 0, ticks: 0, switchings: 0 };

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

async function reach(name: string, request: () => void): Promise<void> {
  request();
  await game.machine.settled();
  if (game.state.name !== name) throw new Error(`The game is in "${game.state.name}", not in "${name}".`);
  done.changes++;
  await nextFrame();
}

const change = (name: string, args?: unknown) => reach(name, () => station.changeState(name, args));
const push = (name: string, args?: unknown) => reach(name, () => station.pushState(name, args));

/** Jumps, fires, sets off effects and switches lamps by torchlight, far faster than the clock. Only ticks of the world count. */
async function play(ticks: number): Promise<void> {
  const { world, worldView, camera } = game.state as Play;
  const { levelView } = worldView!;
  // The player's own torch shines only in the dark.
  const torch = new SpotLight("white", 40, 25);
  torch.position.copy(camera.position);
  using _shining = levelView.addLight(torch);
  for (let frame = 0; frame < ticks / TICKS_PER_FRAME; frame++) {
    const before = world.ticks;
    world.emit(frame % 2 === 0 ? Blast : Burst, {}, { at: world.player.position });
    world.find("main_valve")?.send("use");
    const lamp = world.find("way_on");
    const { lightVersion } = levelView;
    lamp?.send("toggle");
    game.use(PostProcessing).flash("white");
    game.hub.tap(frame % 2 === 0 ? "fire" : "jump");
    for (let tick = 0; tick < TICKS_PER_FRAME; tick++) game.tick();
    done.ticks += world.ticks - before;
    await nextFrame();
    if (lamp && levelView.lightVersion !== lightVersion) done.switchings++;
  }
}

/** Twenty changes of state. It ends in a state that holds no level, and plays nothing. */
export async function round(index: number): Promise<typeof done & { glObjects: number }> {
  const fresh = { map: index % 4 === 0 ? "maps/intake.bsp" : "maps/turbines.bsp" };
  await change("play", index % 2 === 0 ? fresh : { save: menusOf(game).saves.last });
  for (let pause = 0; pause < PAUSES_PER_ROUND; pause++) {
    await play(TICKS_PER_ROUND / PAUSES_PER_ROUND);
    await push("pause", { world: (game.state as Play).world });
    await reach("play", () => station.popState());
  }
  await push("dead", {});
  for (let visit = 0; visit < 3; visit++) {
    await change("ending", { seconds: 1, robots: 0 });
    await change("caption");
  }
  await change(index % 5 === 0 ? "menu" : "intro");
  await change("dead", {});
  return { ...done, glObjects: countGlObjects() };
}
