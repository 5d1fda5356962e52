// Packs Guff, runs publint on the archive, and type-checks test/consumer against it as a strict project would.
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { ROOT, run } from "./project.js";

const TSC = join(ROOT, "node_modules/typescript/bin/tsc");
// All that a user needs for the types: none of our dependencies, and no optional peer but the plugin's Vite.
const INSTALLED = ["three", "@types/three", "@types/node", "vite"];
const MODULE_SYSTEMS = ["nodenext", "preserve"];

const project = fs.mkdtempSync(join(tmpdir(), "guff-consumer-"));
try {
  const archive = pack();
  await lint(archive);
  install(archive);
  for (const system of MODULE_SYSTEMS) {
    const passed = run(process.execPath, [TSC, "--module", system], { cwd: project });
    if (!passed) throw new Error(`test/consumer does not type-check with "module": "${system}".`);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  fs.rmSync(project, { recursive: true, force: true });
}

function pack() {
  // The shell is what finds npm.cmd on Windows.
  const packed = run(`npm pack --loglevel=error --pack-destination "${project}"`, [], { shell: true });
  if (!packed) throw new Error("Could not pack the package.");
  return join(project, fs.readdirSync(project)[0]);
}

async function lint(archive) {
  const tarball = new Uint8Array(fs.readFileSync(archive)).buffer;
  const { messages, pkg } = await publint({ pack: { tarball }, level: "warning" });
  if (messages.length > 0) throw new Error(messages.map((message) => formatMessage(message, pkg)).join("\n"));
}

function install(archive) {
  fs.cpSync(join(ROOT, "test/consumer"), project, { recursive: true });
  fs.writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }));
  const modules = join(project, "node_modules");
  fs.mkdirSync(join(modules, "guff"), { recursive: true });
  const unpacked = run("tar", ["-xzf", archive, "-C", join(modules, "guff"), "--strip-components=1"]);
  if (!unpacked) throw new Error("Could not unpack the package.");
  for (const name of INSTALLED) {
    fs.mkdirSync(dirname(join(modules, name)), { recursive: true });
    fs.symlinkSync(join(ROOT, "node_modules", name), join(modules, name), "junction");
  }
}
