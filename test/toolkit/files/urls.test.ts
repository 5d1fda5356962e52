import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ASK_AGAIN } from "../../../src/toolkit/files/downloader.js";
import { openFiles } from "../../../src/toolkit/files/open-files.js";
import { failure, noise, zip } from "./archives.js";

interface Habits {
  ignoresRange?: boolean;
  hidesContentRange?: boolean;
  refusesHead?: boolean;
  longestRange?: number;
  singlePage?: boolean;
}

type Content = string | Uint8Array | ((response: ServerResponse) => void);

async function serve(files: Record<string, Content>, habits: Habits = {}) {
  const log = { requests: [] as string[], bytes: 0 };
  const server = createServer((request, response) => {
    log.requests.push(`${request.method} ${request.url}`);
    const content = files[decodeURIComponent(request.url!.slice(1).split("?")[0])];
    if (request.method === "HEAD" && habits.refusesHead) return void response.writeHead(405).end();
    if (typeof content === "function") return content(response);
    if (content === undefined) {
      response.writeHead(habits.singlePage ? 200 : 404, { "content-type": "text/html" });
      return void response.end("<!doctype html><p>Hello");
    }

    let body = Buffer.from(content);
    const range = habits.ignoresRange ? null : /(\d+)-(\d*)/.exec(request.headers.range ?? "");
    if (range) {
      const start = Number(range[1]);
      const end = Math.min(Number(range[2] || Infinity) + 1, body.length, start + (habits.longestRange ?? Infinity));
      if (!habits.hidesContentRange) response.setHeader("content-range", `bytes ${start}-${end - 1}/${body.length}`);
      body = body.subarray(start, end);
    }
    if (request.method === "GET") log.bytes += body.length;
    response.writeHead(range ? 206 : 200, { "content-length": body.length }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, log, server };
}

const archive = zip({ first: noise(500_000), "wanted.txt": "here", last: noise(500_000) });

test("a file that the development server is still making is asked for until it comes", async () => {
  let asked = 0;
  const { url } = await serve({
    "guff-files.json": '["slow.txt"]',
    "slow.txt": (response) =>
      ++asked < 3 ? response.writeHead(202, { [ASK_AGAIN]: "1" }).end() : response.end("made"),
  });
  using files = await openFiles([url]);
  expect([await files.text("slow.txt"), asked]).toEqual(["made", 3]);
});

describe("an archive", () => {
  test("gives a hundred neighbouring files for one request", async () => {
    const names = Array.from({ length: 100 }, (_, index) => `scripts/${index}.shader`);
    const scripts = Object.fromEntries(names.map((name) => [name, name]));
    const { url, log } = await serve({ "a.pk3": zip({ first: noise(500_000), ...scripts, last: noise(500_000) }) });
    using files = await openFiles([`${url}a.pk3`]);
    log.requests.length = 0;
    expect(await Promise.all(names.map((name) => files.text(name)))).toEqual(names);
    expect(log.requests).toHaveLength(1);
  });

  test.each<Habits>([{}, { refusesHead: true }, { hidesContentRange: true }])(
    "is read by range: %j",
    async (habits) => {
      const { url, log } = await serve({ "a.pk3": archive }, habits);
      using files = await openFiles([`${url}a.pk3`]);
      log.requests.length = 0;
      expect(await files.text("wanted.txt")).toBe("here");
      expect(log.requests).toHaveLength(1);
      expect(log.bytes).toBeLessThan(70_000);
    },
  );

  test.each<Habits>([
    { ignoresRange: true, refusesHead: true },
    { hidesContentRange: true, refusesHead: true },
    { longestRange: 70_000 },
  ])("is downloaded once where ranges fail: %j", async (habits) => {
    const { url, log } = await serve({ "a.pk3": archive }, habits);
    using files = await openFiles([`${url}a.pk3`]);
    const [first, last] = await Promise.all([files.read("first"), files.read("last")]);
    expect(Buffer.concat([first, last]).equals(Buffer.concat([noise(500_000), noise(500_000)]))).toBe(true);
    expect(log.bytes).toBeLessThan(archive.length * 1.3);
  });

  test("that changes on the server is noticed", async () => {
    const content = { "a.pk3": archive };
    using files = await openFiles([`${(await serve(content)).url}a.pk3`]);
    content["a.pk3"] = archive.slice(1);
    await expect(files.read("wanted.txt")).rejects.toSatisfy(failure("file-changed"));
  });
});

describe("a folder", () => {
  test("with a listing mounts its pk3s and matches any spelling", async () => {
    const name = "Sub Dir/Cafe\u0301 #1 100%?.txt";
    const listing = JSON.stringify([name, "a.pk3"]);
    const { url, log } = await serve({ "guff-files.json": listing, [name]: "odd", "a.pk3": archive });
    using files = await openFiles([`${url}?v=2`]);
    expect(await files.text("sub dir/café #1 100%?.TXT")).toBe("odd");
    expect(await files.text("wanted.txt")).toBe("here");
    expect(log.requests.every((request) => request.endsWith("?v=2"))).toBe(true);
  });

  test.each<Habits>([{}, { singlePage: true }, { refusesHead: true }])("works unlisted: %j", async (habits) => {
    const { url, log } = await serve({ "Art/Hero.txt": "hero", "low.txt": "low", "e\u0301.txt": "accent" }, habits);
    using files = await openFiles([{ "under.txt": "under" }, url]);
    expect(log.requests).toEqual(["GET /guff-files.json"]);
    expect(await files.exists("Art\\Hero.txt")).toBe(true);
    const texts = await Promise.all(["art/hero.txt", "LOW.txt", "é.txt", "under.txt"].map((path) => files.text(path)));
    expect(texts).toEqual(["hero", "low", "accent", "under"]);
    expect(await files.exists("nope.tga")).toBe(false);
    await expect(files.read("nope.txt")).rejects.toSatisfy(failure("file-not-found", "nope.txt"));
  });

  test.each(["{", "{}", "[1]", '["../up"]'])("refuses the listing %s", async (listing) => {
    const { url } = await serve({ "guff-files.json": listing });
    await expect(openFiles([url])).rejects.toSatisfy(failure("bad-listing"));
  });
});

describe("failures", () => {
  const half = (response: ServerResponse, then?: () => void) =>
    response.writeHead(200, { "content-length": 1000 }).write(noise(500), then);

  test.each<[string, Content | undefined, Habits?]>([
    ["file-not-found", undefined],
    ["html-page", undefined, { singlePage: true }],
    ["download-failed", (response) => response.writeHead(500).end()],
    ["download-truncated", (response) => half(response, () => response.destroy())],
    ["file-too-large", (response) => response.writeHead(200, { "content-length": 2 ** 31 }).write("PK")],
    ["bad-archive", archive.slice(0, 5000)],
  ])("%s names the URL", async (code, content, habits) => {
    const { url } = await serve(content ? { "a.pk3": content } : {}, habits);
    await expect(openFiles([`${url}a.pk3`])).rejects.toSatisfy(failure(code, `${url}a.pk3`));
  });

  test("a silent server is given up on", async () => {
    const { url, server } = await serve({ "a.pk3": () => {} });
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const opening = openFiles([`${url}a.pk3`]);
    await once(server, "request");
    vi.advanceTimersByTime(30_000);
    await expect(opening).rejects.toSatisfy(failure("download-stalled"));
  });

  test("disposal ends a download", async () => {
    const { url, server } = await serve({ slow: (response) => half(response) });
    const files = await openFiles([url]);
    const reading = files.read("slow");
    await once(server, "request");
    files.dispose();
    await expect(reading).rejects.toSatisfy(failure("disposed"));
  });
});
