import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { guff, PRINTED_URL, startGuff, temporaryFolder, writeFiles } from "../support/commands.js";
import { editedValley, separateValley, VALLEY } from "../support/valley.js";

const SOON = { timeout: 30_000 };
const cwd = temporaryFolder({
  "valley.glb": VALLEY,
  "other.glb": VALLEY,
  ...separateValley((json) => json.images.push({ uri: "gone.png" }, { uri: "id_rsa" }, { uri: "linked.png" })),
  "maps/id_rsa": "a secret",
});
symlinkSync(join(cwd, "maps/id_rsa"), join(cwd, "maps/linked.png"));

test("inspect reports a glTF file with entities as a level, in metres", async () => {
  expect(JSON.parse((await guff(["inspect", "valley.glb", "--json"], { cwd })).stdout)).toMatchObject({
    classnames: { func_door: 1, trigger_multiple: 1 },
    spawns: [{ origin: [0, -10, expect.any(Number)] }],
    bounds: { min: [-32, -32, expect.any(Number)] },
    warnings: [],
  });
});

test("compile writes a lit copy, which is all that it ever replaces", async () => {
  const compile = (...args) =>
    guff(["compile", "valley.glb", "--draft", "--texel", "2", "--threads", "1", ...args], { cwd });
  writeFiles(cwd, { "valley-lit.glb": editedValley((json) => (json.asset.extras = { litByGuff: true })) });
  expect(await compile()).toMatchObject({ status: 0, stdout: expect.stringContaining("valley-lit.glb") });
  expect(readFileSync(join(cwd, "valley-lit.glb")).includes("MOZ_lightmap")).toBe(true);
  for (const out of ["./valley.glb", "other.glb"]) {
    expect(await compile("--out", out)).toMatchObject({ status: 1, stderr: expect.stringContaining("another name") });
    expect(Buffer.compare(readFileSync(join(cwd, out)), VALLEY)).toBe(0);
  }
});

test("play serves the last whole export with the files that it names, and nothing else beside it", async () => {
  const play = startGuff(["play", "maps/valley.gltf", "--no-open", "--port", "0"], { cwd });
  const url = await play.printed(PRINTED_URL);
  const get = (path) => fetch(new URL(path, url));
  const status = async () => (await get("draft.json")).json();
  await expect.poll(status, SOON).toMatchObject({ version: expect.any(String) });
  const { version, warnings } = await status();
  expect(warnings[0]).toContain("maps/gone.png");
  const [source] = (await (await get("session.json")).json()).sources;
  const { "maps/valley.bin": buffer, ...others } = separateValley();
  expect((await (await get(`${source}guff-files.json`)).json()).sort()).toEqual(
    [...Object.keys(others), "maps/valley.bin"].sort(),
  );

  writeFiles(cwd, { "maps/valley.bin": buffer.slice(0, 5000) });
  await expect.poll(status, SOON).toMatchObject({ version, error: expect.stringContaining("valley.gltf") });
  expect((await (await get(`${source}maps/valley.bin`)).arrayBuffer()).byteLength).toBe(buffer.length);
  writeFiles(cwd, { "maps/valley.bin": buffer });
  await expect.poll(async () => (await status()).version, SOON).not.toBe(version);
});
