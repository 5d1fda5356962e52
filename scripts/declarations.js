// Reads the package's type declarations, as a user's compiler sees them.
import * as fs from "node:fs";
import { join, sep } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API, SymbolFlags } from "typescript/sync";
import { ROOT, run } from "./project.js";

const TSC = join(ROOT, "node_modules/typescript/bin/tsc");
const STATEMENTS = new Set([
  SyntaxKind.ClassDeclaration,
  SyntaxKind.FunctionDeclaration,
  SyntaxKind.InterfaceDeclaration,
  SyntaxKind.TypeAliasDeclaration,
  SyntaxKind.VariableDeclaration,
]);

/** Each entry point's exports, and the declarations that those mention but no entry point exports, each with its file. */
export function readDeclarations() {
  const cache = join(ROOT, "node_modules/.cache/guff");
  fs.mkdirSync(cache, { recursive: true });
  const folder = fs.mkdtempSync(join(cache, "declarations-"));
  const api = new API({ cwd: ROOT });
  try {
    const args = [TSC, "-p", "tsconfig.build.json", "--emitDeclarationOnly", "--outDir", folder];
    if (!run(process.execPath, args)) throw new Error("TypeScript reported the errors above.");
    return read(api, folder);
  } finally {
    api.close();
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

function read(api, folder) {
  const files = entryFiles(folder);
  const config = join(folder, "tsconfig.json");
  fs.writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  const settings = { extends: join(ROOT, "tsconfig.json"), include: [], files: [...files.values()] };
  fs.writeFileSync(config, JSON.stringify(settings));
  const { checker } = api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config);

  const prefix = folder.replaceAll(sep, "/");
  const original = (symbol) => (symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const ownNodes = (symbol) =>
    symbol.declarations
      .filter(({ kind, path }) => STATEMENTS.has(kind) && path.toLowerCase().startsWith(prefix.toLowerCase()))
      .map((handle) => handle.resolve());
  const describe = (name, symbol) => ({
    name,
    doc: checker.getDocumentationCommentOfSymbol(symbol),
    code: ownNodes(symbol).map(codeOf).join("\n"),
    commented: ownNodes(symbol).map(commentedCodeOf).join("\n"),
  });

  const seen = new Set();
  const entries = [...files].map(([entry, file]) => {
    const exported = checker.getExportsOfModule(checker.getSymbolOfSourceFile(file));
    for (const symbol of exported) seen.add(original(symbol));
    const exports = exported.map((symbol) => ({
      ...describe(symbol.name, original(symbol)),
      typeOnly: isTypeOnly(symbol.declarations[0].resolve()),
    }));
    return { entry, exports: exports.sort(byName) };
  });

  const exportCount = seen.size;
  // The loop also visits what it adds to the set.
  for (const symbol of seen) {
    for (const mentioned of checker.getSymbolAtLocation(ownNodes(symbol).flatMap(identifiersIn))) {
      if (mentioned && ownNodes(original(mentioned)).length > 0) seen.add(original(mentioned));
    }
  }
  const mentioned = [...seen].slice(exportCount).map((symbol) => ({
    ...describe(symbol.name, symbol),
    file: `src${ownNodes(symbol)[0]
      .getSourceFile()
      .fileName.slice(prefix.length)
      .replace(/\.d\.ts$/, ".ts")}`,
  }));
  return { entries, mentioned: mentioned.sort(byName) };
}

function entryFiles(folder) {
  const { name, exports } = JSON.parse(fs.readFileSync(join(ROOT, "package.json"), "utf8"));
  const modules = Object.entries(exports).filter(([, file]) => file.endsWith(".js"));
  const declarationOf = (file) => join(folder, file.replace("./dist/", "").replace(/\.js$/, ".d.ts"));
  return new Map(modules.map(([path, file]) => [name + path.slice(1), declarationOf(file)]));
}

function isTypeOnly(specifier) {
  return Boolean(specifier.isTypeOnly || specifier.parent.parent.isTypeOnly);
}

function identifiersIn(node) {
  if (node.kind === SyntaxKind.Identifier) return [node];
  const found = [];
  node.forEachChild((child) => void found.push(...identifiersIn(child)));
  return found;
}

/** A declaration without its comments and private members, so that only a change that users can feel alters it. */
function codeOf(node) {
  return tidy(node, textOf(node).replaceAll(/\/\*\*[^]*?\*\//g, ""));
}

/** A declaration with the comments of its public members, but without its own. */
function commentedCodeOf(node) {
  const withoutOwn = textOf(node).replace(/^\s*(\/\*\*[^]*?\*\/\s*)*/, "");
  return tidy(node, withoutOwn.replaceAll(/\/\*\*(?:(?!\*\/)[^])*\*\/\s*private .*;/g, ""));
}

function textOf(node) {
  return node.getSourceFile().text.slice(node.pos, node.end);
}

function tidy(node, text) {
  const keyword = node.kind === SyntaxKind.VariableDeclaration ? "const " : "";
  const bare = text.replaceAll(/import\("\.[^"]*"\)\./g, "");
  const lines = bare.split(/\r?\n/).filter((line) => !/^\s*(#private;|private .*;)?\s*$/.test(line));
  const code = lines.map((line) => line.replace(/^ +/, (indent) => indent.slice(indent.length / 2))).join("\n");
  return keyword + code.trimStart().replace(/^(export )?(declare )?/, "");
}

function byName(a, b) {
  return a.name.localeCompare(b.name, "en") || a.code.localeCompare(b.code, "en");
}
