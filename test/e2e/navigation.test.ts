// Navigation as a game's maker meets it: checked, drawn, built, developed and served.
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { hashWorld, loadWorld, t } from "guff";
import { openFiles } from "guff/node";
import type { Browser } from "playwright";
import { createServer, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../../src/node/launch-browser.js";
import { block, chaseFiles, Chaser, filesOf, hall, PAD, terrace, trigger } from "../navigation/course.js";
import { CHECKOUT, guff, PRINTED_URL, startGuff, temporaryFolder } from "../support/commands.js";
import { eventually, joinRoom } from "../support/room-player.js";

const TICKS = 240;
const course = chaseFiles(PAD)["maps/course.bsp"];
const faulty = filesOf(
  {
    brushes: hall(terrace(192), block([-512, 128, 0], [-256, 256, 40])),
    models: [trigger([448, -64, 192], [512, 64, 256]), [block([-128, -256, 0], [-120, 256, 512])]],
    entities: [
      { classname: "info_player_deathmatch", origin: "-400 -100 24" },
      { classname: "info_player_deathmatch", origin: "256 0 216" },
      { classname: "trigger_changelevel", model: "*1", map: "course" },
      { classname: "func_door", model: "*2", locked: "1" },
      { classname: "item_health", origin: "-400 200 56" },
      { classname: "item_health", origin: "0 100 96", spawnflags: "1" },
      { classname: "item_health", origin: "0 -100 300", spawnflags: "1" },
      { classname: "target_relay", target: "nobody" },
    ],
  },
  "-400 0 24",
)["maps/course.bsp"];

const folder = temporaryFolder({
  "package.json": '{ "type": "module" }',
  "index.html": '<!doctype html><link rel="icon" href="data:,"><script type="module" src="./src/main.ts"></script>',
  "vite.config.ts": 'import { guff } from "guff/vite"; export default { plugins: [guff()] };',
  "assets/maps/course.bsp": course,
  "assets/maps/faulty.bsp": faulty,
  "src/entities.ts": `import { Box3, defineEntity, t, Vector3 } from "guff";
    import { pathfinder } from "guff/navigation";
    export const entities = [defineEntity({
      name: "chaser",
      with: [pathfinder()],
      body: { box: new Box3(new Vector3(-15 / 32, -0.75, -15 / 32), new Vector3(15 / 32, 1, 15 / 32)), solid: true },
      data: { told: t.string(), harm: t.float() },
      start: (self) => self.send("follow", self.world.player),
      on: { arrived: (self) => void (self.data.told += "arrived ") },
    })];`,
  "src/main.ts": `import { createGame, hashWorld, loadWorld, State } from "guff";
    import { entities } from "./entities.js";
    class Play extends State {
      async onLoad() {
        this.world = await this.loadWorld("maps/course.bsp", { entities });
        const other = await loadWorld(this.game.files, "maps/course.bsp", { entities });
        while (other.ticks < ${TICKS}) other.tick();
        window.hash = hashWorld(other);
      }
    }
    window.game = await createGame({ files: ["assets/"], states: { play: Play } });
    await window.game.start();`,
});
let browser: Browser;
let hashInNode: string;

beforeAll(async () => {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(CHECKOUT, join(folder, "node_modules/guff"), "junction");
  for (const name of ["three", "vite"])
    symlinkSync(join(CHECKOUT, "node_modules", name), join(folder, "node_modules", name), "junction");
  browser = await launchBrowser();
  const world = await loadWorld(await openFiles([{ "maps/course.bsp": course }]), "course", { entities: [Chaser] });
  while (world.ticks < TICKS) world.tick();
  hashInNode = hashWorld(world);
});
afterAll(() => browser?.close());

async function openPage() {
  const context = await browser.newContext({ viewport: { width: 640, height: 480 } });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const urls: string[] = [];
  context.on("request", (request) => urls.push(request.url()));
  const failed = new Promise((_, reject) => {
    page
      .on("pageerror", reject)
      .on("console", (message) => message.type() === "error" && reject(new Error(message.text())));
  });
  /** Gives what the page asked for of the builder and of baked files. */
  const play = async (url: string) => {
    urls.length = 0;
    await page.goto(url);
    await Promise.race([page.waitForFunction("window.hash && window.game.state?.world?.ticks > 0"), failed]);
    expect(await page.evaluate("window.hash")).toBe(hashInNode);
    return [...new Set(urls.flatMap((each) => /build-worker|build-mesh|assets\/baked/.exec(each) ?? []))];
  };
  return { page, play };
}

test("guff check prints a world's warnings, and names what a player cannot reach", async () => {
  const { status, stdout, stderr } = await guff(["check"], { cwd: folder });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "Checked 2 maps: 4 warnings.\n" });
  expect(stderr.trim().split("\n")).toEqual([
    expect.stringContaining('names "nobody"'),
    "guff: warning: maps/faulty.bsp: a player cannot reach info_player_deathmatch at (256 0 216).",
    "guff: warning: maps/faulty.bsp: a player cannot reach trigger_changelevel at (480 0 224).",
    "guff: warning: maps/faulty.bsp: a player cannot reach item_health at (0 -100 300).",
  ]);
  expect((await guff(["check", "--strict", "--map", "faulty"], { cwd: folder })).status).toBe(1);
});

test("guff shot draws the mesh and a way", async () => {
  const view = ["--eye=-480,-240,480", "--yaw=30", "--pitch=35", "--size=320x240", "--out=shot.png"];
  const outcome = await guff(["shot", "assets/maps/course.bsp", "--draw=navigation", "--path-to=-400,0,0", ...view], {
    cwd: folder,
  });
  expect(outcome).toMatchObject({ status: 0, stderr: expect.not.stringContaining("no way") });
  const { data, channels } = decode(readFileSync(join(folder, "shot.png")));
  const colors = new Set(
    Array.from({ length: data.length / channels }, (_, at) => data.slice(at * channels, at * channels + 3).join()),
  );
  // The way, and the pad's link.
  expect([colors.has("255,255,0"), colors.has("255,64,255")]).toEqual([true, true]);
});

test("a built game has its meshes baked, and downloads no builder", async () => {
  expect((await guff(["build"], { cwd: folder })).status).toBe(0);
  expect(readdirSync(join(folder, "dist/assets/baked/maps"))).toContainEqual(
    expect.stringMatching(/^course\.bsp\.navigation-/),
  );
  const server = await preview({ root: folder, configFile: false, preview: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.close());
  expect(await (await openPage()).play(server.resolvedUrls!.local[0])).toEqual(["assets/baked"]);
});

test("in development a worker builds Node's very mesh, once, and the editor's panel draws it", async () => {
  const fs = { allow: [folder, CHECKOUT] };
  const server = await createServer({ root: folder, logLevel: "error", server: { host: "127.0.0.1", port: 0, fs } });
  onTestFinished(() => server.close());
  await server.listen();
  const { page, play } = await openPage();
  expect(await play(server.resolvedUrls!.local[0])).toContain("build-worker");
  expect(await play(server.resolvedUrls!.local[0])).toEqual([]);

  const drawn = () =>
    page.evaluate(
      'game.state.scene.getObjectByName("debug drawing")?.children[1].geometry.attributes.position.count ?? 0',
    );
  await page.keyboard.press("F2");
  const button = page.getByRole("button", { name: "navigation", exact: true });
  await button.click();
  await expect.poll(drawn).toBeGreaterThan(20);
  await button.click();
  await expect.poll(drawn).toBe(0);
});

test("guff serve --bots fills a room with players that roam", async () => {
  const running = startGuff(["serve", "assets/maps/course.bsp", "--port", "0", "--bots", "2"], { cwd: folder });
  using files = await openFiles([{ "maps/course.bsp": course }]);
  const { client } = await joinRoom(
    await running.printed(PRINTED_URL),
    { name: "Ann" },
    { files, messages: { chat: t.string() } },
  );
  await eventually(() => expect(client.world.players).toHaveLength(3));
  await eventually(() => expect(client.world.players.filter(({ position }) => position.x < 10)).toHaveLength(2));
});
