import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  ABSENT,
  EDITOR_HEADER,
  FILE_API,
  projectFiles,
  VERSION_HEADER,
} from "../../../src/editor/file/project-files.js";
import { strangerReason } from "../../../src/editor/server/guard.js";
import { writeFiles } from "../../support/commands.js";
import { servedFolder } from "./served-folder.js";

const refused = { code: "file-refused" };

test("a write needs the version that is on disk, and of two at once one wins", async () => {
  const { files, text, root } = await servedFolder();
  const path = "a b/é&?#.json";
  expect(await files.read(path)).toEqual({ bytes: undefined, version: ABSENT, byEditor: false });
  const first = await files.write(path, "1", ABSENT);
  await expect(files.write(path, "2", ABSENT)).rejects.toMatchObject({ code: "file-changed" });

  const results = await Promise.allSettled(["3", "4"].map((content) => files.write(path, content, first)));
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(text(path)).toBe(results[0].status === "fulfilled" ? "3" : "4");
  expect((await files.read(path)).byEditor).toBe(true);
  writeFiles(root, { [path]: "5" });
  expect((await files.read(path)).byEditor).toBe(false);
  expect(readdirSync(join(root, "a b"))).toEqual(["é&?#.json"]);
});

test("only the project's own graphs are listed, read or written, wherever links lead", async () => {
  const { files, root, outside, text } = await servedFolder({
    "graphs/one.xml": "one",
    "main.ts": "code",
    "package.json": "{}",
    ".git/x.json": "{}",
    "node_modules/x/x.json": "{}",
    "folder.json/.keep": "",
  });
  writeFiles(outside, { "other.json": "other" });
  symlinkSync(join(outside, "other.json"), join(root, "link.json"));
  symlinkSync(join(outside, "new.json"), join(root, "broken.json"));
  symlinkSync(outside, join(root, "up"));
  symlinkSync(join(root, "main.ts"), join(root, "code.json"));
  symlinkSync(join(root, "graphs/one.xml"), join(root, "alias.xml"));

  const away = ["../other.json", join(outside, "other.json"), "link.json", "broken.json", "up/new/new.json"];
  const unfit = ["main.ts", "code.json", "package.json", ".git/x.json", "node_modules/x/x.json", "folder.json"];
  for (const path of [...away, ...unfit, "a\0.json", ""]) {
    await expect(files.read(path), path).rejects.toMatchObject(refused);
    await expect(files.write(path, "x", ABSENT), path).rejects.toMatchObject(refused);
  }
  expect(readdirSync(outside)).toEqual(["other.json", "project"]);
  expect(readFileSync(join(outside, "other.json"), "utf8")).toBe("other");
  expect(await files.list()).toEqual(["graphs/one.xml"]);
  await files.write("alias.xml", "two", (await files.read("alias.xml")).version);
  expect(text("graphs/one.xml")).toBe("two");
});

test("a page of another project, or one that names none, changes nothing", async () => {
  const { origin, root } = await servedFolder();
  const stray = projectFiles(join(root, "../elsewhere"), origin);
  for (const asking of [() => stray.read("a.json"), () => stray.write("a.json", "1", ABSENT), () => stray.list()]) {
    await expect(asking()).rejects.toMatchObject({ code: "other-project" });
  }
  const headers = { [EDITOR_HEADER]: "1", [VERSION_HEADER]: ABSENT };
  expect((await fetch(`${origin}${FILE_API}?path=a.json`, { method: "PUT", headers, body: "1" })).status).toBe(409);
  expect(readdirSync(root)).toEqual([]);
});

test("it answers only its own page", async () => {
  const { origin } = await servedFolder({ "a.json": "{}" });
  async function statusWith(headers, method = "GET") {
    const [response] = await once(request(`${origin}${FILE_API}?path=a.json`, { method, headers }).end(), "response");
    return response.resume().statusCode;
  }
  const own = { [EDITOR_HEADER]: "1", origin };
  expect(await statusWith(own)).toBe(200);
  expect(await statusWith({ origin })).toBe(403);
  expect(await statusWith(own, "DELETE")).toBe(403);
  expect(await statusWith({ ...own, origin: "null" })).toBe(403);
  expect(await statusWith({ ...own, origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await statusWith({ ...own, host: "site.invalid", origin: "http://site.invalid" })).toBe(403);

  const from = (remoteAddress) => strangerReason({ headers: { host: "localhost" }, socket: { remoteAddress } });
  expect([from("::1"), from("::ffff:127.0.0.1")]).toEqual([undefined, undefined]);
  expect(from("192.0.2.1")).toMatch(/only on the computer/);
});
