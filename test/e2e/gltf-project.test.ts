import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { listFolder } from "../../src/node/list-folder.js";
import { openFiles } from "../../src/node/open-files.js";
import { quickChromium } from "../support/chromium.js";
import { CHECKOUT, guff, PRINTED_URL, start, temporaryFolder, writeFiles } from "../support/commands.js";
import { editedValley, walkValley } from "../support/valley.js";

const SOON = { timeout: 30_000 };
const MAP = "assets/maps/valley.glb";
/** Without a GPU, the sun's shadows would take most of the time, and so would navigation over all of the hills. */
function quickValley(edit = (_node) => {}) {
  return editedValley((json, node) => {
    json.scenes[0].extras.shadows = false;
    node("Terrain").scale = [0.4, 0.01, 0.4];
    edit(node);
  });
}

const VALLEY = quickValley();
const game = temporaryFolder({
  "package.json": '{ "type": "module" }',
  "index.html": '<script type="module" src="/src/main.ts"></script>',
  "vite.config.ts": 'import { guff } from "guff/vite";\nexport default { plugins: [guff()] };',
  "src/entities.ts": `import { defineEntity } from "guff";
import { pathfinder } from "guff/navigation";
import { Box3, Vector3 } from "three";
const box = new Box3(new Vector3(-0.4, 0, -0.4), new Vector3(0.4, 1.6, 0.4));
export const entities = [defineEntity({ name: "goat", with: [pathfinder()], body: { box } })];`,
  "src/main.ts": `import { createGame, playReplay, State } from "guff";
import { entities } from "./entities.js";
class Play extends State {
  async onLoad() {
    this.world = await this.loadWorld("valley", { entities: import.meta.env.PROD ? entities : [] });
  }
}
const game = await createGame({ files: ["assets/"], states: { play: Play } });
const replay = async (text) => (await playReplay(game.files, new TextEncoder().encode(text))).firstDifference ?? "none";
Object.assign(window, { game, replay });
await game.start();`,
  [MAP]: VALLEY,
});
const options = { cwd: game, env: { NODE_ENV: undefined, VITEST: undefined, NO_COLOR: "1" } };

beforeAll(() => {
  const modules = join(game, "node_modules");
  mkdirSync(modules);
  for (const name of ["package.json", "dist", "vendor"]) {
    cpSync(join(CHECKOUT, name), join(modules, "guff", name), { recursive: true });
  }
  for (const name of readdirSync(join(CHECKOUT, "node_modules"))) {
    if (!name.startsWith(".")) symlinkSync(join(CHECKOUT, "node_modules", name), join(modules, name), "junction");
  }
});

async function openGame(...command) {
  const vite = join(game, "node_modules/vite/bin/vite.js");
  const server = start(process.execPath, [vite, ...command, "--host", "127.0.0.1", "--port", "0"], options);
  const url = await server.printed(PRINTED_URL);
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 240, height: 180 } });
  const [problems, requests] = [[], []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  await page.waitForFunction("window.game?.state?.world?.ticks > 0");
  return { page, problems, requests, url };
}

test("the built game is compressed, has its navigation baked, and replays what was tested", async () => {
  const built = await start(process.execPath, [join(game, "node_modules/guff/dist/cli/main.js"), "build"], options)
    .outcome;
  expect(built).toMatchObject({ status: 0, stderr: "" });
  expect(await listFolder(join(game, "dist/assets"))).toContainEqual(
    expect.stringMatching(/^baked\/maps\/valley\.glb\.navigation/),
  );
  expect(readFileSync(join(game, "dist", MAP)).length).toBeLessThan(VALLEY.length * 0.7);

  const { page, problems, requests, url } = await openGame("preview");
  const { replay } = await walkValley(await openFiles([{ "maps/valley.glb": VALLEY }]), "valley");
  expect(await page.evaluate(`replay(${JSON.stringify(replay)})`)).toBe("none");
  expect(requests.filter((each) => /meshopt/.test(each))).toHaveLength(1);
  expect(requests.filter((each) => /(draco|ktx2)-decoder|run-build/.test(each) || !each.startsWith(url))).toEqual([]);
  expect(problems).toEqual([]);
});

test("an export is swapped in around the player, a half-written one is not, and the panel edits the level", async () => {
  const { page, problems, url } = await openGame();
  const isAt = (y) =>
    page.waitForFunction(`game.state?.world?.player?.position.distanceTo({ x: 6, y: ${y}, z: 8 }) < 0.1`);
  await page.evaluate("window.isFirstLoad = true; game.state.world.player.teleport({ x: 6, y: 0.8, z: 8 })");
  await isAt(0.75);

  writeFiles(game, { [MAP]: VALLEY.subarray(0, 30_000) });
  await page.locator("vite-error-overlay").waitFor({ state: "attached" });
  expect((await (await fetch(url + MAP)).arrayBuffer()).byteLength).toBe(VALLEY.length);
  // The ground rises over the player's head.
  writeFiles(game, { [MAP]: quickValley((node) => (node("Terrain").translation = [0, 3, 0])) });
  await isAt(3.75);
  expect(await page.locator("vite-error-overlay").count()).toBe(0);

  await page.evaluate("game.screen.renderer.render = () => {}");
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.keyboard.press("F2");
  await page.locator('.node[data-name="door"] header').click();
  await page.getByRole("textbox", { name: "wait", exact: true }).fill("7");
  await page.keyboard.press("Enter");
  const wiring = join(game, "assets/maps/valley.wiring.json");
  await expect
    .poll(() => existsSync(wiring) && JSON.parse(readFileSync(wiring, "utf8")), SOON)
    .toMatchObject({ config: { door: { wait: 7 } } });
  expect(await page.evaluate("window.isFirstLoad")).toBe(true);
  expect(problems).toEqual([]);
});

test("guff check names what a player cannot reach, in metres", async () => {
  const floating = {
    translation: [4.5, 12, 9],
    extras: { classname: "item_armor_shard", targetname: "prize", spawnflags: 1 },
  };
  writeFiles(game, { [MAP]: quickValley((node) => Object.assign(node("Prize"), floating)) });
  const { stdout, stderr } = await guff(["check"], options);
  expect([stdout, stderr]).toEqual(["Checked 1 map: 1 warning.\n", expect.stringContaining('"prize" at (4.5 -9 12)')]);
});
