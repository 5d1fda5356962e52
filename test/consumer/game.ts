// A user's code, through every entry point. `npm run check:package` type-checks it against the packed package.
import { Box3, createGame, defineEntity, type Music, State, t, Vector3, type World, WorldTrace } from "guff";
import { ComponentManager, defineComponent } from "guff/components";
import { menus, PauseMenu, PlayState, TitleMenu } from "guff/menus";
import { connect, defineMessages } from "guff/net";
import { compileMap, createHeadlessGame, serve } from "guff/node";
import { json, load, save } from "guff/persistence";
import { LevelView, loadLevel, loadWorld, openFiles, stock, Walker } from "guff/quake3";
import { guff } from "guff/vite";
import { Scene } from "three";
import { defineConfig } from "vite";

const Grunt = defineEntity({
  name: "monster_grunt",
  body: { box: new Box3(), solid: true },
  states: ["patrol", "chase"],
  tick(self) {
    const { world } = self;
    const hit = world.traceRay(self.position, world.player.position, { ignore: self, result: new WorldTrace() });
    if (hit.entity === world.player) self.enter("chase");
    // @ts-expect-error It has no such state.
    self.enter("flee");
  },
});

class Play extends State {
  world!: World;
  music!: Music;

  override async onLoad({ map }: { map: string }) {
    this.world = await this.loadWorld(map, { entities: [Grunt] });
    this.music = await this.assets.music("music/theme.ogg");
    this.scene.add((await this.assets.model("robot.glb")).play("Walk", { rate: 2 }));
    this.overlay.add((await this.assets.font()).text("Ready"));
  }

  override onTick() {
    if (this.input.pressed("pause")) this.parent.pushState("pause");
  }
}

export async function games(canvas: HTMLCanvasElement) {
  using game = await createGame({ canvas, states: { play: Play } });
  await game.start();
  using headless = await createHeadlessGame({ states: { play: Play }, seed: 1 });
  await headless.step(60);
}

export async function components() {
  const Valve = defineComponent({
    name: "Valve",
    config: { limit: t.float({ default: 8 }) },
    inputs: { inflow: t.float() },
    outputs: { outflow: t.float(), label: t.string() },
    on: { inflow: (self, flow) => self.out.outflow(Math.min(flow, self.config.limit)) },
  });
  const manager = new ComponentManager();
  const valve = manager.create(Valve, { limit: 10 });
  manager.connect(valve, "outflow", manager.create(Valve), "inflow");
  // @ts-expect-error A string does not fit a float.
  manager.connect(valve, "label", valve, "inflow");
  await load(new ComponentManager(), await save(manager, json));
}

export async function levels() {
  const { bytes } = await compileMap("one.map", { onProgress: (fraction, stage) => [fraction * 100, stage.trim()] });
  using files = await openFiles([{ "maps/one.bsp": bytes }]);
  const level = await loadLevel(files, "maps/one.bsp");
  new Scene().add(await LevelView.load(level, files));
  new Walker(level, { position: new Vector3() }).walk({ move: new Vector3(1, 0, 0) }, 1 / 60);
  const world = await loadWorld(files, "maps/one.bsp");
  world.find("gate", stock.func_door)?.send("open");
}

export async function multiplayer() {
  const messages = defineMessages({ score: t.integer() });
  await using server = await serve({ sources: [], map: "one", messages });
  using session = await connect(server.url, { files: await openFiles([]), messages });
  session.send("score", 1);
  // @ts-expect-error A score is a number.
  session.send("score", "one");
}

export const config = defineConfig({ plugins: [guff()] });

await createGame({ plugins: [menus({ name: "a" })], states: { title: TitleMenu, play: PlayState, pause: PauseMenu } });
