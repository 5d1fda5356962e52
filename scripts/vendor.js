// Copies the files that Guff fetches at run time into vendor/, where `new URL` finds them from src/ and dist/ alike.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./project.js";

/** Names in vendor/, and where each comes from in node_modules. */
const FILES = {
  "lua.wasm": "wasmoon/dist/glue.wasm",
  "default-font.woff": "@fontsource/inter/files/inter-latin-400-normal.woff",
  "default-font.LICENSE": "@fontsource/inter/LICENSE",
  "draco-decoder.wasm": "three/examples/jsm/libs/draco/gltf/draco_decoder.wasm",
  "ktx2-decoder.wasm": "three/examples/jsm/libs/basis/basis_transcoder.wasm",
};

/** The scripts that start those decoders, each with the name that it defines, and its holders of copyright. */
const DECODERS = {
  draco: ["draco/gltf/draco_wasm_wrapper.js", "DracoDecoderModule", "The Draco Authors"],
  ktx2: ["basis/basis_transcoder.js", "BASIS", "Binomial LLC"],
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

  // TypeScript has the text of the decoders' licence, which three.js only links to.
  const apache = readFileSync(join(ROOT, "node_modules/typescript/LICENSE"), "utf8");
  for (const [name, [source, factory, holder]] of Object.entries(DECODERS)) {
    const script = readFileSync(join(ROOT, "node_modules/three/examples/jsm/libs", source), "utf8");
    // With these hidden it takes the same path in Node as in a page, and asks for none of Node's modules.
    const opening = "// Changed for Guff: made a module.\nconst [process, exports] = [];";
    writeFileSync(join(ROOT, `vendor/${name}-decoder.js`), `${opening}\n${script}\nexport default ${factory};\n`);
    writeFileSync(join(ROOT, `vendor/${name}-decoder.LICENSE`), `Copyright ${holder}.\n\n${apache}`);
  }
}
