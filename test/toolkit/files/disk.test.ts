import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { listFolder } from "../../../src/node/list-folder.js";
import { openFiles } from "../../../src/node/open-files.js";
import { failure, zip } from "./archives.js";

function makeFolder(files: Record<string, string | Uint8Array>): string {
  const root = mkdtempSync(join(tmpdir(), "guff files #"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

test("a listing follows links, but not loops or broken ones", async () => {
  const root = makeFolder({ "game/A/b.txt": "", "game/.git/x": "", "game/node_modules/y": "", "far/c.txt": "" });
  const links = { loop: ".", "A/back": "..", up: "..", broken: "nowhere", self: "self", one: "../far", two: "../far" };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, "game", path));
  expect(await listFolder(join(root, "game"))).toEqual(["A/b.txt", "one/c.txt", "two/c.txt"]);
});

test("folders, pk3s and single maps open by path or file URL", async () => {
  const root = makeFolder({ "base/Maps/One.bsp": "1", "x.pk3": zip({ a: "linked" }), "Two.bsp": "2" });
  symlinkSync("../x.pk3", join(root, "base/pak0.PK3"));
  using files = await openFiles([join(root, "base"), pathToFileURL(join(root, "Two.bsp"))]);
  expect(files.list("maps")).toEqual(["maps/one.bsp", "maps/two.bsp"]);
  expect([await files.text("A"), await files.text("maps\\one.bsp")]).toEqual(["linked", "1"]);
  await expect(files.read("../x.pk3")).rejects.toSatisfy(failure("bad-path"));
});

test("missing and changed files are named", async () => {
  const root = makeFolder({ "x.pk3": zip({ a: "1" }), "b.txt": "old", "c.txt": "" });
  await expect(openFiles([join(root, "nope")])).rejects.toSatisfy(failure("file-not-found", "nope"));
  using files = await openFiles([root]);
  writeFileSync(join(root, "x.pk3"), zip({ a: "1", b: "2" }));
  writeFileSync(join(root, "b.txt"), "edited");
  rmSync(join(root, "c.txt"));
  await expect(files.read("a")).rejects.toSatisfy(failure("file-changed", "x.pk3"));
  await expect(files.read("c.txt")).rejects.toSatisfy(failure("file-not-found", "c.txt"));
  expect(await files.text("b.txt")).toBe("edited");
});

test.runIf(process.platform === "linux")("a thousand reads leave no file open, even without disposal", async () => {
  const root = makeFolder({ "x.pk3": zip({ a: "1" }, 0) });
  const before = readdirSync("/proc/self/fd").length;
  const files = await openFiles([root]);
  await Promise.all(Array.from({ length: 1000 }, () => files.read("a")));
  expect(readdirSync("/proc/self/fd").length).toBeLessThanOrEqual(before);
});
