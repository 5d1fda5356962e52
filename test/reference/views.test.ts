import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, guff, start } from "../support/commands.js";
import { openArenaFolder, referenceJson, sharedPath } from "../support/real-data.js";

interface View {
  file: string;
  map: string;
  eye: number[];
  yaw: number;
  pitch: number;
  fovX: number;
  width: number;
  height: number;
  timeSeconds: number;
}

const OUT = join(CHECKOUT, "out/views");

test("guff shot draws the reference views as the engine does", async () => {
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT, { recursive: true });
  for (const view of referenceJson<View[]>("views/views.json")) {
    const shot = await guff(["shot", openArenaFolder(), "--world-only", ...optionsOf(view)]);
    expect(shot.status, shot.stderr).toBe(0);
  }

  const compare = [sharedPath("tools/compare-views.mjs"), sharedPath("reference/views"), OUT];
  const { status, stdout, stderr } = await start(process.execPath, compare).outcome;
  console.log(stdout);
  expect(status, stdout + stderr).toBe(0);
});

function optionsOf({ file, map, eye, yaw, pitch, fovX, width, height, timeSeconds }: View): string[] {
  const out = join(OUT, file.replace(/\.jpg$/, ".png"));
  const options = { map, eye: eye.join(), yaw, pitch, fov: fovX, time: timeSeconds, size: `${width}x${height}`, out };
  return Object.entries(options).map(([name, value]) => `--${name}=${value}`);
}
