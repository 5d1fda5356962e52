// What a player downloads of a game that Vite has built against the package.
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Browser } from "playwright";
import { build, type Plugin, preview, type PreviewServer } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../../src/node/launch-browser.js";
import { CHECKOUT, temporaryFolder, writeFiles } from "../support/commands.js";
import { levelBytes, room } from "../support/levels.js";
import { planAsScene } from "../support/scenes.js";

/** Each is tested against the names of the files that a download was made from. */
const HEAVY = {
  lua: /node_modules\/wasmoon\/|lua-worker-|(lua|glue)[^/]*\.wasm$/,
  fonts: /node_modules\/(fontkit|libtess)\/|\.(woff2?|ttf)$/,
  sqlite: /node_modules\/sql\.js\/|sql[^/]*\.wasm$/,
  archives: /node_modules\/unzipit\//,
  worlds: /dist\/world\//,
  navigation: /dist\/navigation\/|node_modules\/navcat\//,
  quake: /dist\/(quake3|stock)\//,
  physics: /dist\/physics\/|node_modules\/jolt-physics\//,
  net: /dist\/net\/|node_modules\/@colyseus\//,
};

const GAME = `
import { createGame, State } from "guff";
import { BoxGeometry, Mesh, MeshBasicMaterial } from "three";

class Play extends State {
  async onLoad() {
    this.scene.add(new Mesh(new BoxGeometry(), new MeshBasicMaterial({ map: await this.assets.texture() })));
    this.camera.position.z = 3;
  }
}
const game = await createGame({ states: { play: Play } });
await game.start();
window.game = game;`;

const GAME_WITH_SAVES = `
import { createGame, State } from "guff";
import { ComponentManager } from "guff/components";
import { json, load, save, sqlite } from "guff/persistence";

const heavy = location.search === "?heavy";
class Play extends State {
  async onLoad() {
    await load(new ComponentManager(), await save(new ComponentManager(), heavy ? sqlite : json));
    if (heavy) this.overlay.add((await this.assets.font()).text("Hello"));
  }
}
const game = await createGame({ states: { play: Play }, config: heavy ? "config.lua" : {} });
await game.start();
window.game = game;`;

const GAME_WITH_LEVELS = `
import { createGame, State } from "guff";

class Play extends State {
  async onLoad() {
    await this.loadWorld("maps/room" + location.search.slice(1));
    if (location.search === "?.glb") await this.assets.model("maps/room.glb");
  }
}
const game = await createGame({ files: ["./"], states: { play: Play } });
await game.start();
window.game = game;`;

const folder = temporaryFolder();
const servers: PreviewServer[] = [];
let browser: Browser;

beforeAll(async () => {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(CHECKOUT, join(folder, "node_modules/guff"), "junction");
  symlinkSync(join(CHECKOUT, "node_modules/three"), join(folder, "node_modules/three"), "junction");
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  for (const server of servers) await server.close();
});

/** A folder with no listing is asked for files that a level may do without. */
const isProblem = (message) => message.type() === "error" && !/\/(maps|textures)\//.test(message.location().url);

/** Builds and serves a game. The result plays it, and tells what that downloaded. */
async function publish(name: string, source: string, assets = {}) {
  const root = join(folder, name);
  const html = `<!doctype html><link rel="icon" href="data:,"><script type="module" src="./main.js"></script>`;
  writeFiles(root, { "index.html": html, "main.js": source, "public/config.lua": "tickRate = 60 / 2", ...assets });
  const origins = new Map<string, string[]>();
  const recordOrigins: Plugin = {
    name: "record-origins",
    writeBundle(_options, bundle) {
      for (const [path, file] of Object.entries(bundle))
        origins.set(path, file.type === "chunk" ? file.moduleIds : [path]);
    },
  };
  await build({ root, configFile: false, logLevel: "error", plugins: [recordOrigins] });
  // Not even in a chunk that would load later.
  expect([...origins.values()].flat().filter((file) => HEAVY.net.test(file) || HEAVY.physics.test(file))).toEqual([]);
  const server = await preview({ root, configFile: false, preview: { host: "127.0.0.1", port: 0 } });
  servers.push(server);
  const [home] = server.resolvedUrls!.local;

  return async (query = "") => {
    const context = await browser.newContext({ viewport: { width: 160, height: 120 } });
    const urls: string[] = [];
    const problems: string[] = [];
    // A context also hears the requests of workers.
    context.on("request", (request) => urls.push(request.url()));
    const page = await context.newPage();
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => isProblem(message) && problems.push(message.text()));
    await page.goto(home + query);
    await page.waitForFunction("window.game?.ticks > 5").catch((error: Error) => problems.push(error.message));
    await context.close();
    expect(problems).toEqual([]);
    expect(urls.filter((url) => !url.startsWith(home) && !url.startsWith("blob:"))).toEqual([]);

    const paths = urls.map((url) => new URL(url).pathname.slice(1) || "index.html").filter((path) => origins.has(path));
    const sources = paths.flatMap((path) => origins.get(path)!);
    const heavy = Object.entries(HEAVY).filter(([, pattern]) => sources.some((file) => pattern.test(file)));
    const files = paths.map((path) => readFileSync(join(root, "dist", path)));
    return { heavy: heavy.map(([kind]) => kind), files, sources };
  };
}

test("a game that uses no Lua, fonts, SQLite, world or server downloads none of them", async () => {
  const play = await publish("plain", GAME);
  const { heavy, files } = await play();
  expect(heavy).toEqual([]);

  const kilobytes = (parts: Buffer[]) => Math.round(Buffer.concat(parts).length / 1000);
  const zipped = kilobytes(files.map((file) => gzipSync(file)));
  console.log(`A plain game downloads ${files.length} files: ${kilobytes(files)} kB, or ${zipped} kB gzipped.`);
  // three.js is most of it. Any of the heavy libraries, however it came in, would pass this.
  expect(zipped).toBeLessThanOrEqual(200);
});

test("a game that may use them downloads them only when it does", async () => {
  const play = await publish("saves", GAME_WITH_SAVES);
  expect((await play()).heavy).toEqual([]);
  expect((await play("?heavy")).heavy).toEqual(["lua", "fonts", "sqlite"]);
});

test("a game downloads the code for its own kind of level, and none for the other", async () => {
  const plan = {
    brushes: room([-64, -64, 0], [64, 64, 96]),
    entities: [{ classname: "info_player_start", origin: "0 0 25" }],
  };
  const levels = { "public/maps/room.bsp": levelBytes(plan), "public/maps/room.glb": planAsScene(plan) };
  const play = await publish("levels", GAME_WITH_LEVELS, levels);
  const kindsOf = async (query: string) => {
    // Each kind's own file only names its extensions, and says what to import for them.
    const code = (await play(query)).sources.filter((file) => !file.endsWith("-kind.js"));
    return [
      ...new Set(code.flatMap((file) => /dist\/(quake3|gltf-level|level\/triangles)\//.exec(file)?.[1] ?? [])),
    ].sort();
  };
  expect(await kindsOf("?.glb")).toEqual(["gltf-level", "level/triangles"]);
  expect(await kindsOf("?.bsp")).toEqual(["quake3"]);
});
