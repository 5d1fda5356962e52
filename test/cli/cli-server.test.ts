import { rmSync, symlinkSync } from "node:fs";
import { type IncomingMessage, request, type RequestOptions } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { strToU8, unzipSync, zipSync } from "fflate";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { openFiles } from "../../src/node/open-files.js";
import { startServer } from "../../src/node/server.js";
import { temporaryFolder, writeFiles } from "../support/commands.js";
import { levelBytes, room } from "../support/levels.js";

const PRIVATE = "not for the page";
const folder = temporaryFolder({
  "beside.txt": PRIVATE,
  "game-other/beside.txt": PRIVATE,
  "game/.env": PRIVATE,
  "game/.notes/todo.txt": PRIVATE,
  "game/digits.bsp": "0123456789",
  "game/empty.bsp": "",
  "game/page.bsp": "<p>",
  "game/large.bsp": new Uint8Array(20_000_000),
  "game/Odd #1 100% é.bsp": "odd",
  "loose.bsp": "loose",
  "pages/index.html": "home",
});
const pages = join(folder, "pages");
const sources = [join(folder, "game"), join(folder, "loose.bsp"), { "memory.txt": "abcdef" }];
const server = await startServer({ sources, pages, map: "maps/loose.bsp" });
afterAll(() => server.close());

/** Unlike `fetch`, this sends the path and the Host header as they are written. */
function send(path: string, options: RequestOptions = {}): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    request(server.url, { path, agent: false, ...options }, resolve)
      .on("error", reject)
      .end();
  });
}

async function get(path: string, options?: RequestOptions) {
  const response = await send(path, options);
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("the session's URLs open as the same files", async () => {
  const session = JSON.parse((await get("/session.json")).body) as { sources: string[]; map: string };
  expect(session.map).toBe("maps/loose.bsp");
  using files = await openFiles(session.sources.map((url) => new URL(url, server.url)));
  expect(await files.text("maps/odd #1 100% é.bsp")).toBe("odd");
  expect(await files.text("maps/loose.bsp")).toBe("loose");
  expect(await files.text("memory.txt")).toBe("abcdef");
  expect(await files.text("empty.bsp")).toBe("");
  expect(files.list().filter((path) => path.startsWith("."))).toEqual([]);
});

test.each([
  ["bytes=2-4", 206, "234", "bytes 2-4/10"],
  ["bytes=7-", 206, "789", "bytes 7-9/10"],
  ["bytes=-3", 206, "789", "bytes 7-9/10"],
  ["bytes=-10", 206, "0123456789", "bytes 0-9/10"],
  ["bytes=0-0", 206, "0", "bytes 0-0/10"],
  ["bytes=8-99", 206, "89", "bytes 8-9/10"],
  ["bytes=10-", 416, "Range Not Satisfiable\n", "bytes */10"],
  ["bytes=-0", 416, "Range Not Satisfiable\n", "bytes */10"],
  ["bytes=4-2", 416, "Range Not Satisfiable\n", "bytes */10"],
  ["bytes=0-1,4-5", 200, "0123456789", undefined],
])("Range: %s", async (range, status, body, contentRange) => {
  const reply = await get("/sources/0/game/digits.bsp", { headers: { range } });
  expect([reply.status, reply.body, reply.headers["content-range"]]).toEqual([status, body, contentRange]);
});

test("answers GET and HEAD only", async () => {
  const head = await get("/sources/0/game/digits.bsp", { method: "HEAD" });
  expect(head).toMatchObject({ status: 200, body: "", headers: { "content-length": "10" } });
  for (const method of ["POST", "PUT", "DELETE", "OPTIONS"]) expect((await get("/", { method })).status).toBe(405);
});

test("listens on loopback, and answers only to its names", async () => {
  expect(new URL(server.url).hostname).toBe("127.0.0.1");
  for (const host of [`localhost:${server.port}`, "LOCALHOST", "127.0.0.1:8080"]) {
    expect(await get("/", { headers: { host } })).toMatchObject({ status: 200, body: "home" });
  }
  for (const host of ["site.test", "localhost.site.test", "127.0.0.1.site.test", "localhost:80@site.test"]) {
    expect((await get("/session.json", { headers: { host } })).status).toBe(403);
  }
});

test("serves nothing beyond its sources, by any spelling", async () => {
  const roots = ["/", "/sources/0/", "/sources/0/game/", "/sources/1/", "/sources/1/loose.bsp/", "/sources/2/memory/"];
  const ups = ["", "../", "..%2f", "%2e%2e/", "%252e%252e/", "..\\", "..%5c", "./", "digits.bsp/../../"];
  const names = ["beside.txt", "game-other/beside.txt", ".env", "%2eenv", ".notes/todo.txt", "constructor", "a%00"];
  for (const path of roots.flatMap((root) => ups.flatMap((up) => names.map((name) => root + up + name)))) {
    expect((await get(path)).status, path).toBe(404);
  }
  expect((await get(`/sources/0/game/${encodeURI(join(folder, "beside.txt"))}`)).status).toBe(404);
  expect((await get("/sources/0/game-other/beside.txt")).status).toBe(404);
  expect((await get("/%zz")).status).toBe(400);
});

test("a source's HTML is data, and other sites may not read it", async () => {
  const { headers } = await get("/sources/0/game/page.bsp");
  expect(headers["content-type"]).toBe("application/octet-stream");
  expect(headers["cross-origin-resource-policy"]).toBe("same-origin");
  expect(headers["access-control-allow-origin"]).toBeUndefined();
});

test("follows a folder's changes, and outlives a dropped download", async () => {
  (await send("/sources/0/game/large.bsp")).destroy();
  writeFiles(folder, { "game/new.bsp": "new" });
  expect(JSON.parse((await get("/sources/0/game/guff-files.json")).body)).toContain("new.bsp");
  expect((await get("/sources/0/game/new.bsp")).body).toBe("new");
  rmSync(join(folder, "game/new.bsp"));
  expect((await get("/sources/0/game/new.bsp")).status).toBe(404);
});

test("a busy port is an error, unless there are spare ones", async () => {
  await expect(startServer({ sources: [], pages, port: server.port })).rejects.toMatchObject({ code: "port-in-use" });
  const next = await startServer({ sources: [], pages, port: server.port, sparePorts: 20 });
  onTestFinished(() => next.close());
  expect(next.port).toBeGreaterThan(server.port);
});

test("a folder gives its game's files alone, though it be a home folder, and whatever its links lead to", async () => {
  const home = join(folder, ".hidden/home");
  const game = ["Textures/a/Wall.JPG", "scripts/a.shader", "sound/a.wav", "maps/a.wiring.json", "music/theme.ogg"];
  const papers = ["Documents/tax.txt", "scripts/backup.sh", "scripts/shot.png", "me.jpg", "music/mine.ogg", "a.json"];
  const work = ["maps/a.map", "textures/a.PSD", "textures/.old/a.png", "textures/a.png.bak", "models/weights.bin"];
  const others = [...papers, ...work, "library/used.png", "library/holiday.png", "Documents/old.pk3"];
  writeFiles(home, Object.fromEntries([...game, ...others].map((path) => [path, ""])));
  symlinkSync(join(home, "library"), join(home, "textures/linked"), "junction");
  symlinkSync(join(home, "Documents/tax.txt"), join(home, "sound/tax.wav"));
  symlinkSync(join(home, "textures/.old/a.png"), join(home, "models/old.png"));
  const level = levelBytes({
    brushes: room([0, 0, 0], [64, 64, 64], "textures/linked/used"),
    entities: [{ classname: "target_speaker", noise: "music/theme.wav", message: "me" }],
  });

  const own = await startServer({ sources: [home, { "maps/a.bsp": level }], pages });
  onTestFinished(() => own.close());
  const base = `${own.url}sources/0/home/`;
  expect(await (await fetch(`${base}guff-files.json`)).json()).toEqual([...game, "textures/linked/used.png"].sort());
  for (const path of game) expect((await fetch(base + path)).status, path).toBe(200);
  for (const path of [...others, "sound/tax.wav"]) expect((await fetch(base + path)).status, path).toBe(404);
});

test("a pk3 is served without its private files, in a folder or alone, and by ranges", async () => {
  const game = { "textures/é.tga": strToU8("wall ".repeat(999)), "scripts/a.shader": strToU8("// none") };
  const secret = [strToU8(PRIVATE), { level: 0 }] as any;
  const pack = (more) => zipSync({ ".git/config": secret, ...game, "textures\\é.psd": secret, ...more });
  writeFiles(folder, { "packed/a.pk3": pack({ "maps/a.map": secret }), "b.zip": pack({}) });
  const own = await startServer({ sources: [join(folder, "packed"), join(folder, "b.zip")], pages });
  onTestFinished(() => own.close());

  for (const url of [`${own.url}sources/0/packed/a.pk3`, `${own.url}sources/1/b.zip`]) {
    const whole = Buffer.from(await (await fetch(url)).arrayBuffer());
    expect(whole.includes(PRIVATE)).toBe(false);
    expect(unzipSync(new Uint8Array(whole))).toEqual(game);
    const part = await fetch(url, { headers: { Range: "bytes=2-9" } });
    expect([part.status, Buffer.from(await part.arrayBuffer())]).toEqual([206, whole.subarray(2, 10)]);
  }
  writeFiles(folder, { "packed/a.pk3": pack({ "new.txt": strToU8("added") }) });
  using files = await openFiles([new URL("sources/0/packed/", own.url)]);
  expect([await files.text("new.txt"), await files.text("scripts/a.shader")]).toEqual(["added", "// none"]);
});
