import { rmSync } from "node:fs";
import { type IncomingMessage, request, type RequestOptions } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { openFiles } from "../../src/node/open-files.js";
import { startServer } from "../../src/node/server.js";
import { temporaryFolder, writeFiles } from "../support/commands.js";

const PRIVATE = "not for the page";
const folder = temporaryFolder({
  "beside.txt": PRIVATE,
  "game-other/beside.txt": PRIVATE,
  "game/.env": PRIVATE,
  "game/.notes/todo.txt": PRIVATE,
  "game/digits.txt": "0123456789",
  "game/empty.txt": "",
  "game/page.html": "<p>",
  "game/large.bin": new Uint8Array(20_000_000),
  "game/Odd #1 100% é.txt": "odd",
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
  expect(await files.text("odd #1 100% é.txt")).toBe("odd");
  expect(await files.text("maps/loose.bsp")).toBe("loose");
  expect(await files.text("memory.txt")).toBe("abcdef");
  expect(await files.text("empty.txt")).toBe("");
  expect(files.list().filter((path) => path.startsWith("."))).toEqual([]);
});

test.each([
  ["bytes=2-4", 206, "234", "bytes 2-4/10"],
  ["bytes=7-", 206, "789", "bytes 7-9/10"],
  ["bytes=-3", 206, "789", "bytes 7-9/10"],
  ["bytes=-99", 206, "0123456789", "bytes 0-9/10"],
  ["bytes=8-99", 206, "89", "bytes 8-9/10"],
  ["bytes=10-", 416, "", "bytes */10"],
  ["bytes=-0", 416, "", "bytes */10"],
  ["bytes=4-2", 200, "0123456789", undefined],
  ["bytes=0-1,4-5", 200, "0123456789", undefined],
])("Range: %s", async (range, status, body, contentRange) => {
  const reply = await get("/sources/0/game/digits.txt", { headers: { range } });
  expect([reply.status, reply.body, reply.headers["content-range"]]).toEqual([status, body, contentRange]);
});

test("answers GET and HEAD only", async () => {
  const head = await get("/sources/0/game/digits.txt", { method: "HEAD" });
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
  const ups = ["", "../", "..%2f", "%2e%2e/", "%252e%252e/", "..\\", "..%5c", "./", "digits.txt/../../"];
  const names = ["beside.txt", "game-other/beside.txt", ".env", "%2eenv", ".notes/todo.txt", "constructor", "a%00"];
  for (const path of roots.flatMap((root) => ups.flatMap((up) => names.map((name) => root + up + name)))) {
    expect((await get(path)).status, path).toBe(404);
  }
  expect((await get(`/sources/0/game/${encodeURI(join(folder, "beside.txt"))}`)).status).toBe(404);
  expect((await get("/sources/0/game-other/beside.txt")).status).toBe(404);
  expect((await get("/%zz")).status).toBe(400);
});

test("a source's HTML is data, and other sites may not read it", async () => {
  const { headers } = await get("/sources/0/game/page.html");
  expect(headers["content-type"]).toBe("application/octet-stream");
  expect(headers["cross-origin-resource-policy"]).toBe("same-origin");
  expect(headers["access-control-allow-origin"]).toBeUndefined();
});

test("follows a folder's changes, and outlives a dropped download", async () => {
  (await send("/sources/0/game/large.bin")).destroy();
  writeFiles(folder, { "game/new.txt": "new" });
  expect(JSON.parse((await get("/sources/0/game/guff-files.json")).body)).toContain("new.txt");
  expect((await get("/sources/0/game/new.txt")).body).toBe("new");
  rmSync(join(folder, "game/new.txt"));
  expect((await get("/sources/0/game/new.txt")).status).toBe(404);
});

test("a busy port is an error, unless there are spare ones", async () => {
  await expect(startServer({ sources: [], pages, port: server.port })).rejects.toMatchObject({ code: "port-in-use" });
  const next = await startServer({ sources: [], pages, port: server.port, sparePorts: 20 });
  onTestFinished(() => next.close());
  expect(next.port).toBeGreaterThan(server.port);
});
