import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Runs a program in the checkout and tells whether it succeeded. Standard output is left to `npm pack --json`. */
export function run(program, args, options = {}) {
  return spawnSync(program, args, { cwd: ROOT, stdio: ["ignore", 2, 2], ...options }).status === 0;
}

/** Builds with Vite, by `config` alone. Vite loads only now, since it may have just been installed. */
export async function bundle(config) {
  const vite = await import("vite");
  const build = { target: "es2022", ...config.build };
  await vite.build({ root: ROOT, configFile: false, publicDir: false, logLevel: "warn", ...config, build });
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Installs what package-lock.json names, unless it is all there. */
export function ensureDependencies() {
  if (dependenciesAreCurrent()) return;
  // `npm ci` empties node_modules first, which would pull the floor from under a running editor or test.
  const command = existsSync(join(ROOT, "node_modules")) ? "install" : "ci";
  console.error(`Installing dependencies (npm ${command})...`);
  // No dependency needs its scripts, and ours would start a build. The shell is what finds npm.cmd on Windows.
  const installed = run(`npm ${command} --include=dev --ignore-scripts --no-audit --no-fund`, [], { shell: true });
  if (!installed) fail(`Could not install the dependencies. Mend the error above, then run: npm ${command}`);
}

function dependenciesAreCurrent() {
  const locked = readJson("package-lock.json")?.packages ?? {};
  const { dependencies, devDependencies } = readJson("package.json");
  const wanted = Object.entries({ ...dependencies, ...devDependencies });
  const lockedRanges = { ...locked[""]?.dependencies, ...locked[""]?.devDependencies };
  if (wanted.some(([name, range]) => lockedRanges[name] !== range)) return false;

  // Optional packages are mostly binaries for other systems.
  const required = Object.entries(locked).filter(([folder, entry]) => folder !== "" && !entry.optional);
  return required.every(([folder, entry]) => readJson(join(folder, "package.json"))?.version === entry.version);
}

function readJson(path) {
  const file = join(ROOT, path);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}
