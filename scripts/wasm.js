// Compiles the kernels in wasm/ into modules of the source, so that building and testing need no second compiler.
// With --check, fails if one of those modules differs.
import * as fs from "node:fs";
import { join } from "node:path";
import asc from "assemblyscript/asc";
import { fail, ROOT } from "./project.js";

const KERNELS = [
  { name: "cast-ray", folder: "src/quake3/compiler/light", flags: ["--importMemory", "--noExportMemory"] },
  { name: "shine-lamps", folder: "src/quake3/compiler/light", flags: [] },
  { name: "flood-sight", folder: "src/quake3/compiler/vis", flags: [] },
];
const FLAGS = ["-O3", "--converge", "--noAssert", "--runtime", "stub", "--enable", "simd", "--use", "abort="];
const LINE = /.{1,116}/g;

for (const { name, folder, flags } of KERNELS) {
  const source = `wasm/${name}.ts`;
  const target = `${folder}/${name}-wasm.ts`;
  const constant = `${name.replaceAll("-", "_").toUpperCase()}_WASM`;
  const lines = (await compile(source, flags)).toString("base64").match(LINE);
  const text = `// Made from ${source} by \`npm run wasm\`.\nexport const ${constant} = \`\n${lines.join("\n")}\`;\n`;
  if (!process.argv.includes("--check")) fs.writeFileSync(join(ROOT, target), text);
  else if (fs.readFileSync(join(ROOT, target), "utf8") !== text) fail(`${target} is out of date. Run: npm run wasm`);
}

async function compile(source, flags) {
  let binary;
  const { error } = await asc.main([source, "--baseDir", ROOT, "--outFile", "out.wasm", ...FLAGS, ...flags], {
    stderr: process.stderr,
    writeFile: (_, contents) => void (binary = Buffer.from(contents)),
  });
  if (error) fail(`${source} did not compile.`);
  return binary;
}
