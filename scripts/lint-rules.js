// Writes .oxlintrc.json, with import rules made from layers.js. With --check, fails if that file differs.
import * as fs from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { LAYERS } from "./layers.js";
import { fail, ROOT } from "./project.js";

const CONFIG = join(ROOT, ".oxlintrc.json");
const TOP_FOLDERS = [...new Set(Object.keys(LAYERS).map(topOf)), "entry"];
const DOM_GLOBALS = [
  "window",
  "document",
  "navigator",
  "requestAnimationFrame",
  "localStorage",
  "createImageBitmap",
  "Image",
  "OffscreenCanvas",
];
const PUBLIC_ONLY = "Written on the public API alone: import an entry point.";

const config = {
  plugins: ["typescript", "import", "oxc", "unicorn"],
  categories: { correctness: "error" },
  ignorePatterns: ["dist", "out"],
  rules: {
    "import/no-cycle": ["error", { ignoreTypes: false }],
    "typescript/no-explicit-any": "error",
    "typescript/no-floating-promises": "error",
    "typescript/no-misused-promises": "error",
    "no-eval": "error",
    "no-new-func": "error",
    "prefer-const": "error",
    eqeqeq: "error",
    "no-nested-ternary": "error",
  },
  overrides: [
    ...Object.entries(LAYERS).map(([folder, layer]) => overrideFor(folder, layer)),
    { files: ["examples/**", "station/src/**"], rules: forbid({ "^(\\.\\./)+src/": PUBLIC_ONLY }) },
    { files: ["test/**"], rules: { "typescript/no-explicit-any": "off", "typescript/unbound-method": "off" } },
  ],
};

if (process.argv.includes("--check")) check();
else fs.writeFileSync(CONFIG, `${JSON.stringify(config, null, 2)}\n`);

function check() {
  const entries = fs.readdirSync(join(ROOT, "src"));
  const unlisted = entries.filter((name) => !TOP_FOLDERS.includes(name));
  if (unlisted.length > 0) fail(`scripts/layers.js has no row for src/${unlisted.join(", src/")}.`);
  if (isDeepStrictEqual(JSON.parse(fs.readFileSync(CONFIG, "utf8")), config)) return;
  fail(".oxlintrc.json differs from scripts/layers.js. Run: npm run lint:rules");
}

function topOf(folder) {
  return folder.split("/")[0];
}

function overrideFor(folder, layer) {
  const top = topOf(folder);
  const forbidden = TOP_FOLDERS.filter((name) => name !== top && !layer.imports.includes(name));
  const patterns = { ...layer.never };
  const allowed = layer.imports.length > 0 ? `only ${layer.imports.join(", ")}` : "no other folder of src/";
  patterns[`^(\\.\\./)+(${forbidden.join("|")})/`] = layer.public ? PUBLIC_ONLY : `${folder} imports ${allowed}.`;
  if (!layer.public) patterns["^guff($|/)"] = "Nothing imports an entry point from below.";
  if (!layer.node) patterns["^node:"] = "This folder runs in pages too.";
  if (layer.noThree) patterns["^three($|/)"] = "This folder uses no three.js.";

  const globals = layer.headless ? ["error", ...DOM_GLOBALS] : "off";
  return { files: [`src/${folder}/**`], rules: { ...forbid(patterns), "no-restricted-globals": globals } };
}

function forbid(reasons) {
  const patterns = Object.entries(reasons).map(([regex, message]) => ({ regex, message }));
  return { "no-restricted-imports": ["error", { patterns }] };
}
