// Copies the files that Guff fetches at run time into vendor/, where `new URL` finds them from src/ and dist/ alike.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./project.js";

/** Names in vendor/, and where each comes from in node_modules. */
const FILES = {
  "lua.wasm": "wasmoon/dist/glue.wasm",
  "default-font.woff": "@fontsource/inter/files/inter-latin-400-normal.woff",
  "default-font.LICENSE": "@fontsource/inter/LICENSE",
};

// wasmoon holds Lua, whose terms are the same, but names only its own author.
const LUA_COPYRIGHT = "Copyright (C) 1994-2023 Lua.org, PUC-Rio.";

export function copyVendorFiles() {
  mkdirSync(join(ROOT, "vendor"), { recursive: true });
  for (const [name, source] of Object.entries(FILES)) {
    copyFileSync(join(ROOT, "node_modules", source), join(ROOT, "vendor", name));
  }
  const licence = readFileSync(join(ROOT, "node_modules/wasmoon/LICENSE"), "utf8");
  writeFileSync(join(ROOT, "vendor/lua.LICENSE"), licence.replace(/^Copyright.*/m, `${LUA_COPYRIGHT}\n$&`));
}
