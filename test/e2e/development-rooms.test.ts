import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright";
import { expect, onTestFinished, test } from "vitest";
import { quickChromium } from "../support/chromium.js";
import { CHECKOUT, PRINTED_URL, start, temporaryFolder, writeFiles } from "../support/commands.js";
import { mapText } from "../support/compile.js";
import { room } from "../support/levels.js";

const SOON = { timeout: 30_000 };
const hall = (x) =>
  mapText({
    brushes: room([-128, -128, 0], [128, 128, 128]).map(({ min, max }) => ({ min, max })),
    entities: [{ classname: "info_player_start", origin: `${x} 0 24` }],
  });
const rules = (word) => `export default { onWorld(world) { world.values.word = "${word}"; } };`;
const folder = temporaryFolder({
  "package.json": '{ "type": "module" }',
  "index.html": '<canvas></canvas><script type="module" src="/src/main.ts"></script>',
  "vite.config.ts": 'import { guff } from "guff/vite"; export default { plugins: [guff({ draft: true })] };',
  "assets/textures/test/wall.tga": Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 200, 200, 200),
  "assets/maps/hall.map": hall(0),
  "src/entities.ts": 'import { defineEntity } from "guff"; export const entities = [defineEntity({ name: "flag" })];',
  "src/server.ts": rules("first"),
  "src/main.ts": `import { createGame, State } from "guff";
    import { joinWorld } from "guff/net";
    import { entities } from "./entities.js";
    class Play extends State {
      async onLoad() { window.session = await joinWorld(this, "./", { entities }); }
    }
    const game = await createGame({ canvas: document.querySelector("canvas"), files: ["assets/"], states: { play: Play } });
    await game.start();`,
});

/** Guff is copied, since Vite treats a linked package as the project's own source. */
function install() {
  const modules = join(folder, "node_modules");
  mkdirSync(modules);
  for (const name of readdirSync(join(CHECKOUT, "node_modules")).filter((name) => !/^(\.|guff$)/.test(name))) {
    symlinkSync(join(CHECKOUT, "node_modules", name), join(modules, name), "junction");
  }
  for (const name of ["package.json", "dist", "vendor"]) {
    cpSync(join(CHECKOUT, name), join(modules, "guff", name), { recursive: true });
  }
}

test("Vite's development server hosts a project's rooms, and follows its edits", async () => {
  install();
  const args = [join(CHECKOUT, "node_modules/vite/bin/vite.js"), "--host", "127.0.0.1", "--port", "0"];
  const vite = start(process.execPath, args, { cwd: folder, env: { ...process.env, NO_COLOR: "1" } });
  const url = await vite.printed(PRINTED_URL);
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 96, height: 64 } });
  const until = (condition) => page.waitForFunction(`window.session?.status === "playing" && ${condition}`, null, SOON);

  await page.goto(url);
  await until(`session.world.values.word === "first"`);
  writeFiles(folder, { "src/server.ts": rules("second") });
  await until(`session.world.values.word === "second"`);
  writeFiles(folder, { "assets/maps/hall.map": hall(64) });
  await until("session.player.position.x === 2");

  // A campaign goes on to a map that nobody has asked for yet.
  const campaign = `export default { map: "hall", onWorld(world) {
    world.on("tick", () => world.players.length > 0 && !world.previousLevel && !world.nextLevel && world.changeLevel("cellar"));
  } };`;
  writeFiles(folder, { "assets/maps/cellar.map": hall(-64), "src/server.ts": campaign });
  await until(`session.world.level.path === "maps/cellar.bsp"`);

  const foreign = { method: "POST", body: "{}", headers: { Origin: "https://other.example" } };
  expect((await fetch(`${url}matchmake/joinOrCreate/guff`, foreign)).status).toBe(403);
});
