import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, start, writeFiles } from "./commands.js";

const ENV = { NODE_ENV: undefined, VITEST: undefined, NO_COLOR: "1" };
// Without a GPU, a full-size picture would take nearly all of a test's time.
const CONFIG = 'video = { maxPixelRatio = 0.1, antialias = false }\ngame = { map = "maps/garden.bsp" }';
const VITE_CONFIG = 'import { guff } from "guff/vite";\nexport default { plugins: [guff({ draft: true })] };';

/** Puts the starter game in a folder, with these files over its own, and with Guff as an install leaves it. */
export function installStarter(game, files) {
  cpSync(join(CHECKOUT, "template"), game, { recursive: true });
  writeFiles(game, {
    "package.json": '{ "type": "module" }',
    "assets/config.lua": CONFIG,
    "vite.config.ts": VITE_CONFIG,
    ...files,
  });
  const modules = join(game, "node_modules");
  mkdirSync(modules);
  for (const name of ["package.json", "dist", "vendor"]) {
    cpSync(join(CHECKOUT, name), join(modules, "guff", name), { recursive: true });
  }
  for (const name of readdirSync(join(CHECKOUT, "node_modules"))) {
    if (!/^(\.|react|@xyflow|@dagrejs)/.test(name))
      symlinkSync(join(CHECKOUT, "node_modules", name), join(modules, name), "junction");
  }
}

export function startVite(game, ...args) {
  return start(process.execPath, [join(game, "node_modules/vite/bin/vite.js"), ...args], { cwd: game, env: ENV });
}
