import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { decode } from "fast-png";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { builtInFiles } from "../../src/node/built-in-level.js";
import {
  CHECKOUT,
  guff,
  type Outcome,
  pngSize,
  PRINTED_URL,
  start,
  startGuff,
  temporaryFolder,
} from "../support/commands.js";
import { mapText } from "../support/compile.js";
import { png } from "../toolkit/graphics/samples.js";

const level = builtInFiles();
const mapPath = Object.keys(level).find((path) => path.endsWith(".bsp"))!;
const mapName = basename(mapPath, ".bsp");
const bsp = level[mapPath] as Uint8Array;

const source = temporaryFolder(level);
const cwd = temporaryFolder({
  "two.pk3": zipSync({ "maps/Alpha.bsp": bsp, "maps/bravo.bsp": bsp }),
  "loose.bsp": bsp,
  "cut.bsp": bsp.subarray(0, bsp.length >> 1),
  "page.bsp": "<!doctype html><title>Not found</title>",
  "page.pk3": "<!doctype html><title>Not found</title>",
  "no-maps/readme.txt": "",
  "kept.png": "the old picture",
});
const manifest = readFileSync(join(CHECKOUT, "package.json"), "utf8");

function expectFailure({ status, stdout, stderr }: Outcome, expectedStatus: number, message: string): void {
  expect(stderr).toContain(message);
  expect(stderr).toMatch(/^guff: .+\n(\S.*\n)?$/);
  expect({ status, stdout }).toEqual({ status: expectedStatus, stdout: "" });
}

async function sessionAt(url: string): Promise<unknown> {
  return (await fetch(`${url}session.json`)).json();
}

describe("guff", () => {
  test("has a version, and help for each command", async () => {
    const { version } = JSON.parse(manifest) as { version: string };
    expect(await guff(["--version"])).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
    const overview = await guff(["--help"]);
    for (const name of ["play", "inspect", "shot"]) {
      expect(overview.stdout).toContain(`  ${name} `);
      expect(await guff([name, "--help"])).toMatchObject({
        status: 0,
        stdout: expect.stringContaining(`guff ${name}`),
      });
    }
  });

  test.each([
    ["", 2, "Give a command"],
    ["insepct", 2, 'Did you mean "inspect"?'],
    ["constructor", 2, "Unknown command"],
    ["inspect", 2, "Give a SOURCE"],
    ["inspect two.pk3 --jsn", 2, 'Did you mean "--json"?'],
    ["inspect two.pk3 -map alpha", 2, 'Did you mean "--map"?'],
    ["inspect two.pk3 --map --json", 2, "--map needs a value"],
    ["inspect two.pk3 --json=no", 2, "--json takes no value"],
    ["play --no-open --port 65536", 2, "--port takes"],
    ["shot loose.bsp", 2, "--out FILE.png"],
    ["shot loose.bsp --out loose.bsp", 2, "ends in .png"],
    ["shot loose.bsp --out a.png --eye 1,,3", 2, "--eye takes X,Y,Z"],
    ["shot loose.bsp --out a.png --size 0x10", 2, "--size takes"],
    ["shot loose.bsp --out a.png --fov 180", 2, "--fov takes"],
    ["shot loose.bsp --out a.png --yaw north", 2, "--yaw takes"],
    ["shot two.pk3 --out a.png", 2, "choose one with --map"],
    ["inspect two.pk3 --map brovo", 1, 'Did you mean "bravo"?'],
    ["inspect nowhere", 1, "nowhere"],
    ["inspect no-maps/readme.txt", 1, "is not a folder, a .pk3, a .bsp, a .map, a .glb or a .gltf"],
    ["inspect cut.bsp", 1, "cut.bsp"],
    ["inspect page.bsp", 1, "page.bsp"],
    ["play --no-open --port 0 page.pk3", 1, "page.pk3"],
    ["play --no-open --port 0 two.pk3 cut.bsp", 1, "cut.bsp"],
    ["play --no-open --port 0 no-maps", 1, "There is no map"],
  ])("guff %s exits %i", async (line, status, message) => {
    expectFailure(await guff(line.split(" ").filter(Boolean), { cwd }), status, message);
  });

  test("is quiet when nobody reads its output", async () => {
    const { child, outcome } = startGuff(["inspect", source]);
    child.stdout.destroy();
    expect(await outcome).toMatchObject({ status: 0, stderr: "" });
  });
});

describe("guff inspect", () => {
  test("reports the only map, or else lists the maps", async () => {
    expect(await guff(["inspect", source])).toMatchObject({ status: 0, stdout: expect.stringContaining(mapPath) });
    const { stdout } = await guff(["inspect", "two.pk3", "loose.bsp", "--json"], { cwd });
    const { maps } = JSON.parse(stdout) as { maps: string[] };
    expect(maps.map((path) => path.toLowerCase())).toEqual(["maps/alpha.bsp", "maps/bravo.bsp", "maps/loose.bsp"]);
  });

  test.each(["alpha", "ALPHA.BSP", "Maps\\alpha.bsp"])("takes --map %s", async (name) => {
    const { stdout } = await guff(["inspect", "two.pk3", "--map", name, "--json"], { cwd });
    expect(JSON.stringify(JSON.parse(stdout))).toMatch(/maps\/alpha\.bsp/i);
  });

  test("names the textures that a map misses", async () => {
    expect((await guff(["inspect", "loose.bsp"], { cwd })).stdout).toMatch(/Missing textures:\s+textures\//);
    expect((await guff(["inspect", source])).stdout).toContain("Nothing that is drawn is missing");
  });
});

describe("guff play", () => {
  const signals = process.platform === "win32" ? [] : (["SIGINT", "SIGTERM"] as const);

  test.each(signals)("serves the built-in level until %s", async (signal) => {
    const play = startGuff(["play", "--no-open", "--port", "0"]);
    const url = await play.printed(PRINTED_URL);
    expect(await (await fetch(url)).text()).toContain("<script");
    expect(await sessionAt(url)).toEqual({ sources: ["/sources/0/memory/"] });
    expect(await (await fetch(`${url}sources/0/memory/guff-files.json`)).json()).toContain(mapPath);
    play.child.kill(signal);
    expect(await play.outcome).toMatchObject({ status: 0, stderr: "" });
  });

  test("starts in the only map, carries on without a browser, and keeps its port", async () => {
    const play = startGuff(["play", "loose.bsp", "--port=0"], { cwd, env: { BROWSER: join(cwd, "no-browser") } });
    const [url] = await Promise.all([play.printed(PRINTED_URL), play.printed(/Could not open a browser/, "stderr")]);
    expect(await sessionAt(url)).toEqual({ sources: ["/sources/0/loose.bsp"], map: "maps/loose.bsp" });
    const { port } = new URL(url);
    expectFailure(await guff(["play", "--no-open", "--port", port]), 1, `Port ${port} is in use`);
  });
});

describe("guff shot", () => {
  const bare = temporaryFolder({ "package.json": manifest });
  const noChromium = { GUFF_CHROMIUM: join(cwd, "no-chromium") };

  test("renders the first spawn's view, or the one asked for", async () => {
    const first = await guff(["shot", source, "--size", "160x120", "--out", "shots/spawn.png"], { cwd });
    expect(first).toMatchObject({ status: 0, stderr: "" });
    const view = ["--eye", "-16,-16,64", "--yaw", "-45", "--pitch=-10", "--fov", "100", "--world-only"];
    const args = ["shot", source, "--map", mapName, ...view, "--size=160x120", "--out", "shots/view.png"];
    expect(await guff(args, { cwd })).toMatchObject({ status: 0, stderr: "" });

    expect(readdirSync(join(cwd, "shots")).sort()).toEqual(["spawn.png", "view.png"]);
    const pictures = ["spawn", "view"].map((name) => readFileSync(join(cwd, `shots/${name}.png`)));
    for (const png of pictures) {
      expect(pngSize(png)).toEqual([160, 120]);
      // A picture of one colour packs into under 1 kB.
      expect(png.length).toBeGreaterThan(3000);
    }
    expect(pictures[0].equals(pictures[1])).toBe(false);
  });

  test("keeps the texture of a floor whose corners are in the camera's plane", async () => {
    const floor = { min: [0, -128, -16], max: [256, 128, 0], texture: "stripes" } as const;
    const game = temporaryFolder({
      "maps/a.map": mapText({ brushes: [floor as any] }),
      "textures/stripes.png": png(
        64,
        1,
        Array.from({ length: 64 }, (_, x) => (x < 32 ? [255, 0, 0, 255] : [0, 255, 0, 255])),
      ),
    });
    const view = ["--eye", "0,0,32", "--yaw", "0", "--size", "64x64"];
    expect(await guff(["shot", "maps/a.map", ...view, "--out", "a.png"], { cwd: game })).toMatchObject({ status: 0 });
    const { data, channels } = decode(readFileSync(join(game, "a.png")));
    // These rows see the floor 39, 58 and 71 units ahead, and each stripe is 16 units deep.
    const redness = (row: number) => [8, 56].map((column) => Math.round(data[(row * 64 + column) * channels] / 255));
    expect([58, 49, 46].map(redness)).toEqual([
      [1, 1],
      [0, 0],
      [1, 1],
    ]);
  });

  test("finds a bad map before it looks for a browser, and keeps the old picture", async () => {
    expectFailure(await guff(["shot", "cut.bsp", "--out", "kept.png"], { cwd, env: noChromium }), 1, "cut.bsp");
    expect(readFileSync(join(cwd, "kept.png"), "utf8")).toBe("the old picture");
  });

  test("says how to get Chromium", async () => {
    expectFailure(await guff(["shot", source, "--out", "a.png"], { cwd, env: noChromium }), 1, "GUFF_CHROMIUM names");
    expect(existsSync(join(cwd, "a.png"))).toBe(false);
  });

  test("says how to get playwright-core, and finds the one in the user's project", async () => {
    cpSync(join(CHECKOUT, "dist"), join(bare, "dist"), { recursive: true });
    const { dependencies } = JSON.parse(manifest) as { dependencies: object };
    for (const name of ["three", ...Object.keys(dependencies)]) {
      linkFolder(join(CHECKOUT, "node_modules", name), join(bare, "node_modules", name));
    }
    const args = [join(bare, "dist/cli/main.js"), "shot", source, "--out", join(cwd, "a.png")];
    const env = { ...noChromium, NODE_PATH: "" };
    expectFailure(
      await start(process.execPath, args, { cwd, env }).outcome,
      1,
      "npm install --save-dev playwright-core",
    );
    expectFailure(await start(process.execPath, args, { cwd: CHECKOUT, env }).outcome, 1, "GUFF_CHROMIUM names");
  });
});

function linkFolder(target: string, link: string): void {
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(target, link, "junction");
}
