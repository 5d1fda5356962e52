import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GuffError } from "../../../src/core/errors.js";
import { openFiles } from "../../../src/toolkit/files/open-files.js";
import { normalizePath } from "../../../src/toolkit/files/paths.js";
import { failure, firstRecord, noise, zip } from "./archives.js";

const openPk3 = (bytes: Uint8Array<ArrayBuffer>, name = "one.pk3") => openFiles([new File([bytes], name)]);

function dropped(path: string, content: string | Uint8Array<ArrayBuffer>): File {
  return Object.assign(new File([content], path.split("/").at(-1)!), { webkitRelativePath: path });
}

describe("paths", () => {
  test("match in any case, slash and Unicode form", async () => {
    const files = await openFiles([{ "Textures\\Cafe\u0301 #1.TXT": "é", "карта/Я.txt": "ya" }]);
    expect(await files.text("/textures//./x/../CAFÉ #1.txt")).toBe("é");
    expect(await files.text("КАРТА\\я.TXT")).toBe("ya");
    expect(files.list("TEXTURES/", ".TXT")).toEqual(["textures/café #1.txt"]);
    expect(files.list("text")).toEqual([]);
  });

  test("normalizing twice changes nothing", () => {
    const path = fc.string({ unit: fc.constantFrom(..."aB./\\É\u0301İ ".split("")) });
    const isSettled = (text: string) => normalizePath(normalizePath(text)) === normalizePath(text);
    fc.assert(fc.property(path, isSettled), { seed: 1, numRuns: 500 });
  });

  test("never leave the root", async () => {
    const files = await openPk3(zip({ "../out.txt": "x", "in.txt": "y" }));
    expect(files.list()).toEqual(["in.txt"]);
    expect(await files.exists("../in.txt")).toBe(false);
    await expect(files.read("a/../../out.txt")).rejects.toSatisfy(failure("bad-path"));
    await expect(openFiles([{ "../a": "" }])).rejects.toSatisfy(failure("bad-path"));
  });

  test("a missing file gets a suggestion", async () => {
    const files = await openFiles([{ "maps/arena.bsp": "" }]);
    await expect(files.read("maps/arina.bsp")).rejects.toSatisfy(failure("file-not-found", '"maps/arena.bsp"?'));
  });
});

describe("sources", () => {
  test("later ones win, and a folder's loose files beat its pk3s, which go alphabetically", async () => {
    const folder = [
      dropped("base/Z.pk3", zip({ a: "z", b: "z", c: "z" })),
      dropped("base/b", "loose"),
      dropped("base/a.pk3", zip({ a: "a", b: "a" })),
      dropped("base/._a.pk3", "metadata"),
    ];
    const files = await openFiles([{ a: "first" }, ...folder, { c: "last" }]);
    expect(await Promise.all(["a", "b", "c"].map((path) => files.text(path)))).toEqual(["z", "loose", "last"]);
    expect(files.sources).toEqual(["memory", "a.pk3", "Z.pk3", "base", "memory (2)"]);
    expect(files.origins("B")).toEqual(["base", "Z.pk3", "a.pk3"]);
  });

  test("loose maps and dropped game folders land where they belong", async () => {
    const files = await openFiles([new File(["1"], "One.BSP"), dropped("textures/a.tga", ""), { "two.bsp": "2" }]);
    expect(files.list()).toEqual(["maps/one.bsp", "maps/two.bsp", "textures/a.tga"]);
    expect(await files.text("maps/one.bsp")).toBe("1");
  });

  test("a failed mount adds nothing, and mounts apply in the order asked", async () => {
    const files = await openFiles([]);
    await expect(files.mount([{ a: "" }, new Blob(["junk"])])).rejects.toSatisfy(failure("bad-archive"));
    expect(files.sources).toEqual([]);
    await Promise.all([files.mount([new Blob([zip({ a: "slow" })])]), files.mount([{ a: "quick" }])]);
    expect(await files.text("a")).toBe("quick");
  });

  test("what is read is the reader's own", async () => {
    const files = await openFiles([{ a: Buffer.from("abc") }, new Blob([zip({ b: "def" }, 0)])]);
    for (const path of ["a", "b"]) (await files.read(path)).fill(0);
    expect([await files.text("a"), await files.text("b")]).toEqual(["abc", "def"]);
  });

  test.each([["a.pk3"], [[null]], [[new Uint8Array(4)]], [[{ a: 1 }]], [["relative/"]]])("refuses %j", async (bad) => {
    await expect(openFiles(bad as never)).rejects.toSatisfy(failure("bad-source"));
  });

  test("disposal ends reads, waiting or not", async () => {
    const files = await openPk3(zip({ a: "a" }));
    const reads = Array.from({ length: 100 }, () => files.read("a").catch((error: unknown) => error));
    files.dispose();
    expect((await Promise.all(reads)).every(failure("disposed"))).toBe(true);
    await expect(files.mount([])).rejects.toSatisfy(failure("disposed"));
  });
});

describe("archives", () => {
  test.each([0, 6] as const)("give back every length at level %i", async (level) => {
    const contents = Object.fromEntries([0, 1, 7, 8, 9, 5000].map((length) => [`f${length}`, noise(length)]));
    const files = await openPk3(zip(contents, level));
    for (const [path, bytes] of Object.entries(contents)) expect(await files.read(path)).toEqual(bytes);
  });

  test("an extra top folder and macOS litter are seen through", async () => {
    const litter = { "__MACOSX/My Map/._one.bsp": "", "My Map/.DS_Store": "", "My Map/": "" };
    const files = await openPk3(zip({ ...litter, "My Map/baseq3/maps/one.bsp": "1", "readme.txt": "" }));
    expect(files.list()).toEqual(["maps/one.bsp", "readme.txt"]);
    expect(await files.text("My Map/baseq3/maps/one.bsp")).toBe("1");
  });

  test.each(["textures/maps/a.tga", "levels/one/a.tga"])("%s keeps its folder", async (path) => {
    expect((await openPk3(zip({ [path]: "" }))).list()).toEqual([path]);
  });

  test("a zip's own pk3s are mounted", async () => {
    const files = await openPk3(zip({ "one/one.pk3": zip({ "maps/one.bsp": "1" }) }), "one.zip");
    expect(await files.text("maps/one.bsp")).toBe("1");
  });

  test.each([
    ["bad-archive", "is truncated", zip({ a: noise(500) }).slice(0, 300)],
    ["bad-archive", "is empty", new Uint8Array()],
    ["bad-archive", "is not a pk3", noise(100)],
    ["html-page", "is an HTML page", new TextEncoder().encode("\n<!DOCTYPE html><title>404</title>")],
  ])("%s: one.pk3 %s", async (code, words, bytes) => {
    await expect(openPk3(bytes)).rejects.toSatisfy(failure(code, `one.pk3 ${words}`));
  });

  test.each([39, 48])("a directory that is cut off after %i bytes is refused", async (length) => {
    const archive = zip({ "name.txt": "text" });
    const directorySizeField = archive.length - 10;
    new DataView(archive.buffer, archive.byteOffset).setUint32(directorySizeField, length, true);
    await expect(openPk3(archive)).rejects.toSatisfy(failure("bad-archive", "its directory is cut short"));
  });

  test.each([
    ["a wrong checksum", 16, 1234, "bad-archive"],
    ["a size over the limit", 24, 2 ** 31, "file-too-large"],
    ["an impossible size", 24, 2 ** 28, "bad-archive"],
    ["more data than declared", 24, 10, "bad-archive"],
    ["a password", 8, 0x80001, "unsupported-archive"],
    ["LZMA", 8, 14 << 16, "unsupported-archive"],
  ])("an entry with %s is refused, and the rest still read", async (_what, field, value, code) => {
    const archive = zip({ big: new Uint8Array(100_000), small: "fine" });
    firstRecord(archive).setUint32(field, value, true);
    const files = await openPk3(archive);
    await expect(files.read("big")).rejects.toSatisfy(failure(code, "big in one.pk3"));
    expect(await files.text("small")).toBe("fine");
  });

  test("no damaged byte gives wrong content or a foreign error", async () => {
    const text = "level ".repeat(20);
    const archive = zip({ a: text, b: text });
    for (let at = 0; at < archive.length; at++) {
      const reading = openPk3(archive.with(at, archive[at] ^ 0x95)).then((files) => files.text("a"));
      const result = await reading.catch((error: unknown) => error);
      expect(result === text || result instanceof GuffError, `byte ${at}: ${String(result)}`).toBe(true);
    }
  });
});
