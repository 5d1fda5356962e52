import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import { build, createServer, preview } from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import { listFolder } from "../../src/node/list-folder.js";
import { openFiles } from "../../src/node/open-files.js";
import { findProject } from "../../src/node/project/project-folder.js";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import { loadShaders } from "../../src/quake3/formats/shader-library.js";
import { CHECKOUT, PRINTED_URL, startGuff, temporaryFolder, writeFiles } from "../support/commands.js";
import { mapText } from "../support/compile.js";
import { room } from "../support/levels.js";

// The built plugin, since it drafts maps in a worker.
const { guff } = await import(join(CHECKOUT, "dist/entry/vite.js"));

const SOON = { timeout: 30_000 };
const ODD_NAMES = "+#&@,=$;%é ".split("").map((character) => `sounds/a${character}b.ogg`);
const scratch = temporaryFolder();
const hall = mapText({
  brushes: room([0, 0, 0], [128, 128, 128]).map(({ min, max }) => ({ min, max })),
  entities: [{ classname: "info_player_start", origin: "64 64 32" }],
});
const shader = (name, body) => `textures/test/${name}\n{\n${body}\n}\n`;
const stage = (image) => `{\nmap "textures/test/${image}.png"\ntcMod scroll 1 2\n}`;

function project(name, files) {
  const root = join(scratch, name);
  writeFiles(root, { "index.html": '<script type="module" src="/main.js"></script>', "main.js": "", ...files });
  const plugins = guff({ draft: true, editor: false });
  const network = { host: "127.0.0.1", port: 0 };
  // No library is needed, or installed.
  const bare = { name: "bare", config: (config) => void (config.optimizeDeps = { noDiscovery: true, include: [] }) };
  return {
    root,
    configFile: false,
    logLevel: "silent",
    mode: "development",
    server: network,
    preview: network,
    plugins: [...plugins, bare],
  } as any;
}

async function expectOddNames(server) {
  using files = await openFiles([new URL("assets/", server.resolvedUrls.local[0])]);
  for (const name of ODD_NAMES) expect(await files.text(name)).toBe(name);
}

const oddFiles = Object.fromEntries(ODD_NAMES.map((name) => [`assets/${name}`, name]));

test("a build holds the game as it was developed, and nothing private, and its preview serves any name", async () => {
  const config = project("built", {
    ...oddFiles,
    "main.js": 'console.log("assets/packs/more.pk3");',
    "assets/maps/e1/hall.map": hall,
    "assets/pak0.pk3": zipSync({ "scripts/base.shader": strToU8(shader("wall", stage("red one"))) }),
    "assets/pak1.pk3": zipSync({ "scripts/mod.shader": strToU8(shader("wall", stage("blue")) + shader("x", "")) }),
    "assets/pak2.pk3": zipSync({ "credits.txt": strToU8(""), "textures/test/red one.PSD": strToU8("") }),
    "assets/scripts/.old.shader": shader("wall", stage("blue")),
    "assets/maps/e1/hall.wiring.json": '{ "shader": "textures/test/x" }',
    "assets/packs/more.pk3": zipSync({ "a.png": strToU8(""), "a.xcf": strToU8("") }),
    "assets/textures/test/red one.png": "",
    "assets/textures/test/blue.png": "",
    "public/.nojekyll": "",
    "public/.DS_Store": "",
    "public/logo.psd": "",
    ".env": "SECRET=1",
  });
  symlinkSync(join(config.root, ".env"), join(config.root, "assets/sounds/linked.ogg"));
  await build(config);

  const site = join(config.root, "dist");
  const shipped = (await listFolder(site)).filter((path) => !/^code\/|^assets\/sounds\/a.b/.test(path));
  expect(shipped.filter((path) => !/^(index.html|licenses.md)$/.test(path))).toEqual([
    ".nojekyll",
    "assets/credits.txt",
    "assets/guff-files.json",
    "assets/maps/e1/hall.bsp",
    "assets/maps/e1/hall.bsp.compact1",
    "assets/maps/e1/hall.wiring.json",
    "assets/packs/more.pk3",
    "assets/scripts/base.shader",
    "assets/scripts/mod.shader",
    "assets/scripts/mod_winners.shader",
    "assets/textures/test/red one.png",
  ]);
  expect(Object.keys(unzipSync(readFileSync(join(site, "assets/packs/more.pk3"))))).toEqual(["a.png"]);
  using files = await openFiles([join(site, "assets")]);
  expect((await loadShaders(files)).get("textures/test/wall").stages).toMatchObject([
    [{ args: ["textures/test/red one.png"] }, { keyword: "tcmod", args: ["scroll", "1", "2"] }],
  ]);

  const server = await preview(config);
  onTestFinished(() => server.close());
  await expectOddNames(server);
});

test("a build ships only the decoders that its models need, and the files of an OBJ that it names", async () => {
  const config = project("decoders", {
    "main.js": `import { startDecoder } from ${JSON.stringify(join(CHECKOUT, "dist/toolkit/models/decoders.js"))};
      console.log(startDecoder, "art/sign.obj");`,
    "assets/plant.gltf": '{ "extensionsUsed": ["KHR_draco_mesh_compression"] }',
    "assets/art/sign.obj": "mtllib my sign.mtl",
    "assets/art/my sign.mtl": "newmtl a\nmap_Kd -s 2 2 1 C:\\game\\textures\\paint.png",
    "assets/textures/paint.png": "",
  });
  await build(config);
  const shipped = await listFolder(join(config.root, "dist"));
  const decoders = shipped.filter((path) => path.includes("-decoder")).map((path) => path.replace(/-decoder[^.]*/, ""));
  expect(decoders.sort()).toEqual(["code/draco.js", "code/draco.wasm"]);
  expect(shipped).toEqual(expect.arrayContaining(["assets/art/my sign.mtl", "assets/textures/paint.png"]));
  expect(readFileSync(join(config.root, "dist/licenses.md"), "utf8").match(/## (Draco|Basis)/g)).toEqual(["## Draco"]);
});

const isSlick = (bytes) => readBsp(new Uint8Array(bytes), "hall").shaders[0].surfaceFlags !== 0;

test("the development server serves any name but a private one, and drafts a map when its script changes", async () => {
  const config = project("developed", { ...oddFiles, "assets/maps/hall.map": hall, "assets/a.psd": "" });
  const server = await (await createServer(config)).listen();
  onTestFinished(() => server.close());
  const get = (path) => fetch(new URL(`assets/${path}`, server.resolvedUrls.local[0]));
  await expectOddNames(server);
  for (const path of ["a.psd", "maps/hall.map"]) expect((await get(path)).status).toBe(404);
  expect(isSlick(await (await get("maps/hall.bsp")).arrayBuffer())).toBe(false);

  const told = vi.spyOn(server.ws, "send");
  writeFiles(config.root, { "assets/scripts/new.shader": shader("wall", "surfaceparm slick") });
  await expect.poll(() => told.mock.calls, SOON).toContainEqual([{ type: "full-reload" }]);
  expect(isSlick(await (await get("maps/hall.bsp")).arrayBuffer())).toBe(true);
});

test("guff play drafts a map in a subfolder again when a script appears", async () => {
  const game = join(scratch, "played");
  writeFiles(game, { "maps/e1/hall.map": hall, "textures/other.png": "" });
  const play = startGuff(["play", join(game, "maps/e1/hall.map"), "--no-open", "--port", "0"]);
  const compiled = play.printed(/Compiled e1\/hall/);
  const url = await play.printed(PRINTED_URL);
  await compiled;

  const again = play.printed(/Compiled[^]*Compiled/);
  writeFiles(game, { "scripts/new.shader": shader("wall", "surfaceparm slick") });
  await again;
  expect(isSlick(await (await fetch(`${url}sources/1/memory/maps/e1/hall.bsp`)).arrayBuffer())).toBe(true);
});

test("full light follows the last draft by itself", async () => {
  const config = project("lit", { "assets/maps/hall.map": hall });
  const plugins = [...guff({ editor: false }), config.plugins.at(-1)];
  const server = await createServer({ ...config, plugins });
  onTestFinished(() => server.close());
  await server.listen();
  const level = async () => {
    const response = await fetch(new URL("assets/maps/hall.bsp", server.resolvedUrls.local[0]));
    const { entities, visibility } = readBsp(new Uint8Array(await response.arrayBuffer()), "hall.bsp");
    return { origin: entities[1].origin, isFull: visibility !== null };
  };
  const save = (origin) => writeFiles(config.root, { "assets/maps/hall.map": hall.replace("64 64 32", origin) });
  (await openFiles([new URL("assets/", server.resolvedUrls.local[0])])).dispose();
  const news = [];
  vi.spyOn(server.ws, "send").mockImplementation((event) => {
    // The second save comes as soon as the first has been drafted.
    if (news.push(event) === 1) save("64 64 48");
  });

  expect(await level()).toEqual({ origin: "64 64 32", isFull: true });
  save("64 64 40");
  await expect.poll(() => news.slice(-2), { timeout: 90_000 }).toEqual(["guff:map-changed", "guff:map-lit"]);
  await expect.poll(level, { timeout: 90_000 }).toEqual({ origin: "64 64 48", isFull: true });
  await expect.poll(() => news.at(-1)).toBe("guff:map-lit");
});

test("a draft that began before a save was whole, or before another file changed, is never served", async () => {
  const { LiveMaps } = await import(join(CHECKOUT, "dist/vite/live-maps.js"));
  const { root } = project("early", { "assets/maps/hall.map": hall });
  const maps = new LiveMaps(findProject(root), true, { info() {}, warn() {} });
  onTestFinished(() => maps.close());
  await maps.level("maps/hall.map");
  const compile = vi.spyOn(
    (await import(join(CHECKOUT, "dist/node/draft-thread.js"))).DraftThread.prototype,
    "compile",
  );
  onTestFinished(() => compile.mockRestore());
  async function draftAfter(early, later, change?) {
    compile.mockClear();
    writeFiles(root, { "assets/maps/hall.map": early });
    maps.notice({ path: "maps/hall.map", isNewOrGone: false });
    await expect.poll(() => compile.mock.settledResults[0]?.type, SOON).toBe("fulfilled");
    writeFiles(root, later);
    if (change) maps.notice(change);
    await maps.redraft("maps/hall.map");
    const bytes = await maps.level("maps/hall.map");
    return [compile.mock.calls.length, readBsp(bytes, "hall").entities.length, isSlick(bytes)];
  }

  const lit = `${hall}{\n"classname" "info_notnull"\n"origin" "64 64 64"\n}\n`;
  expect(await draftAfter(lit, {})).toEqual([1, 3, false]);
  expect(await draftAfter(hall, { "assets/maps/hall.map": lit })).toEqual([2, 3, false]);
  const script = { "assets/scripts/new.shader": shader("wall", "surfaceparm slick") };
  expect(await draftAfter(hall, script, { path: "scripts/new.shader", isNewOrGone: true })).toEqual([2, 2, true]);

  // A watcher may tell of a save only once, while the file is still being written.
  compile.mockClear();
  writeFiles(root, { "assets/maps/hall.map": hall });
  maps.notice({ path: "maps/hall.map", isNewOrGone: false });
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
  writeFiles(root, { "assets/maps/hall.map": lit });
  await maps.redraft("maps/hall.map");
  expect([compile.mock.calls.length, readBsp(await maps.level("maps/hall.map"), "hall").entities.length]).toEqual([
    1, 3,
  ]);
});
