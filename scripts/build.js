// Builds dist/: the library and the command line with tsc, the pages, the editor and the compiler's bundles with Vite,
// and the built-in level with Guff's own compiler. Does nothing when up to date.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildEditor } from "./build-editor.js";
import { bundleCompiler } from "./bundle-compiler.js";
import { bundle, ensureDependencies, fail, ROOT, run } from "./project.js";
import { copyVendorFiles } from "./vendor.js";

const DIST = join(ROOT, "dist");
const WORK = join(ROOT, "node_modules/.cache/guff");
const STAMP = join(WORK, "build-stamp");
const LOCK = join(WORK, "dist-lock");
const TSC = join(ROOT, "node_modules/typescript/bin/tsc");
const BIN = "cli/main.js";
const LEVELS = join(ROOT, "levels");
const LEVEL = "maps/courtyard";
// The compiler, and all that it stands on.
const COMPILER = ["core", "toolkit", "level", "quake3", "node"];
const INPUTS = [
  "src",
  "levels",
  // The page of `guff serve` bundles it.
  "station/assets/models/robot.glb",
  "scripts",
  "package.json",
  "package-lock.json",
  "tsconfig.json",
  "tsconfig.build.json",
];
// Updating dist takes a fraction of a second, so an older lock was left by a build that was killed.
const ABANDONED_LOCK_MS = 10_000;

if (!fs.existsSync(TSC)) ensureDependencies();
copyVendorFiles();
const inputs = fingerprint(ROOT, INPUTS);
const upToDate = fs.existsSync(STAMP) && fs.readFileSync(STAMP, "utf8") === inputs + fingerprint(DIST);
if (!upToDate) await build().catch((error) => fail(`The build failed, and dist is as it was.\n${error.message}`));

/** Builds aside, so that dist stays whole for whoever is using it, and when the build fails. */
async function build() {
  fs.mkdirSync(WORK, { recursive: true });
  const stage = fs.mkdtempSync(join(WORK, "build-"));
  try {
    const compiled = run(process.execPath, [TSC, "-p", "tsconfig.build.json", "--outDir", stage]);
    if (!compiled) throw new Error("TypeScript reported the errors above.");
    await bundleCompiler(stage);
    await buildPages(join(stage, "pages"));
    await buildEditor(stage);
    buildLevel(stage);
    fs.chmodSync(join(stage, BIN), 0o755);
    const stamp = inputs + fingerprint(stage);
    await whileLocked(() => {
      moveIntoDist(stage);
      fs.writeFileSync(STAMP, stamp);
    });
  } finally {
    fs.rmSync(stage, { recursive: true, force: true });
  }
}

/** Each src/pages/NAME/index.html becomes pages/NAME/index.html. They share pages/assets, three.js included. */
async function buildPages(outDir) {
  const root = join(ROOT, "src/pages");
  const folders = fs.readdirSync(root).map((name) => join(root, name, "index.html"));
  const pages = folders.filter((page) => fs.existsSync(page));
  if (pages.length === 0) return;
  await bundle({
    root,
    resolve: { tsconfigPaths: true },
    build: {
      outDir,
      emptyOutDir: true,
      license: { fileName: "licenses.md" },
      reportCompressedSize: false,
      // In kB. three.js alone is over the default, and these pages come from the user's own computer.
      chunkSizeWarningLimit: 2000,
      rolldownOptions: {
        input: pages,
        checks: { pluginTimings: false },
        onLog(level, log, show) {
          // These libraries name Node's modules, but import them only in Node.
          if (!/has been externalized.*[\\/](unzipit|wasmoon|sql\.js)[\\/]/.test(log.message)) show(level, log);
        },
      },
    },
  });
}

/** Copies levels/ with the map compiled. A compiler that is broken for now leaves the last level that it built. */
function buildLevel(stage) {
  const cached = join(WORK, "level");
  const key = fingerprint(LEVELS) + fingerprint(stage, COMPILER) + fingerprint(ROOT, ["package-lock.json"]);
  const bsp = join(stage, "levels", `${LEVEL}.bsp`);
  fs.cpSync(LEVELS, join(stage, "levels"), { recursive: true, filter: (path) => !/[\\/]maps$/.test(path) });
  fs.mkdirSync(dirname(bsp));

  // One file, the key and then the level, so that two builds at once cannot part them.
  const last = fs.existsSync(cached) ? fs.readFileSync(cached) : undefined;
  if (last?.toString("latin1", 0, key.length) !== key) {
    const args = ["compile", join(LEVELS, `${LEVEL}.map`), "--out", bsp];
    if (run(process.execPath, [join(stage, BIN), ...args])) {
      fs.writeFileSync(join(stage, "cached-level"), Buffer.concat([Buffer.from(key), fs.readFileSync(bsp)]));
      return moveFile(join(stage, "cached-level"), cached);
    }
    if (!last) throw new Error("The built-in level did not compile.");
    console.warn("The built-in level did not compile, so its last build stays.");
  }
  fs.writeFileSync(bsp, last.subarray(key.length));
}

function moveIntoDist(stage) {
  const built = filesUnder(stage).map((file) => relative(stage, file));
  // Pages go last, after the scripts that they name.
  built.sort((a, b) => Number(a.endsWith(".html")) - Number(b.endsWith(".html")));
  for (const path of built) {
    fs.mkdirSync(dirname(join(DIST, path)), { recursive: true });
    moveFile(join(stage, path), join(DIST, path));
  }
  const kept = new Set(built);
  for (const file of filesUnder(DIST)) {
    if (!kept.has(relative(DIST, file))) fs.rmSync(file);
  }
}

function moveFile(from, to) {
  try {
    fs.renameSync(from, to);
  } catch {
    // node_modules may be another volume, and Windows does not replace a file that is open.
    fs.copyFileSync(from, to);
  }
}

async function whileLocked(work) {
  while (!takeLock()) await sleep(50);
  try {
    work();
  } finally {
    fs.rmSync(LOCK, { force: true });
  }
}

function takeLock() {
  try {
    fs.writeFileSync(LOCK, "", { flag: "wx" });
    return true;
  } catch (error) {
    if (error.code !== "EEXIST") throw error;
    const lock = fs.statSync(LOCK, { throwIfNoEntry: false });
    if (lock && Math.abs(Date.now() - lock.mtimeMs) > ABANDONED_LOCK_MS) fs.rmSync(LOCK, { force: true });
    return false;
  }
}

function fingerprint(folder, paths = ["."]) {
  const hash = createHash("sha256");
  const files = paths.flatMap((path) => filesUnder(join(folder, path)));
  for (const file of files.sort((a, b) => (a < b ? -1 : 1))) {
    try {
      hash.update(`${relative(folder, file)}\0`).update(fs.readFileSync(file));
    } catch (error) {
      // Another build, or an editor, removed it after it was listed.
      if (error.code !== "ENOENT") throw error;
    }
  }
  return hash.digest("hex");
}

function filesUnder(path) {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  return stats.isDirectory() ? fs.readdirSync(path).flatMap((name) => filesUnder(join(path, name))) : [path];
}
