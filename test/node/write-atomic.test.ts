import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeAtomic } from "../../src/node/write-atomic.js";
import { temporaryFolder } from "../support/commands.js";

const folder = temporaryFolder({ "old/file": "old", "linked/real": "old" });

test("makes the folder, and racing writers leave one whole file", async () => {
  const versions = ["a", "b", "c"].map((letter) => letter.repeat(1_000_000));
  await Promise.all(versions.map((text) => writeAtomic(join(folder, "new/deep/file"), text)));
  expect(versions.includes(readFileSync(join(folder, "new/deep/file"), "utf8"))).toBe(true);
  expect(readdirSync(join(folder, "new/deep"))).toEqual(["file"]);
});

test("a failed write keeps what was there and leaves nothing behind", async () => {
  const failure = { code: "write-failed" };
  await expect(writeAtomic(join(folder, "old"), "new")).rejects.toMatchObject(failure);
  await expect(writeAtomic(join(folder, "old/file/below"), "new")).rejects.toMatchObject(failure);
  await expect(writeAtomic(join(folder, "old/file"), 7 as unknown as string)).rejects.toMatchObject(failure);
  expect(readFileSync(join(folder, "old/file"), "utf8")).toBe("old");
  expect(readdirSync(join(folder, "old"))).toEqual(["file"]);
});

test.skipIf(process.platform === "win32")("keeps a link, and the permissions", async () => {
  const [real, link] = [join(folder, "linked/real"), join(folder, "linked/link")];
  chmodSync(real, 0o600);
  symlinkSync(real, link);
  await writeAtomic(link, "new");
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(readFileSync(real, "utf8")).toBe("new");
  expect(statSync(real).mode & 0o777).toBe(0o600);
});
