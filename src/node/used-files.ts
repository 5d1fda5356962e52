// Finds the files that a game uses, by following names: from its code to levels, models and data, and from those to
// shaders, images and sounds. It reads text and runs nothing, so in doubt it keeps a file. It never keeps a private one.

import { posix } from "node:path";
import { peekText } from "../core/text.js";
import { Surface } from "../level/flags.js";
import { readBsp } from "../quake3/formats/read-bsp.js";
import { listShaderFiles, loadShaders, type ShaderLibrary } from "../quake3/formats/shader-library.js";
import { SURFACE_MAP_KINDS, surfaceMapNames } from "../quake3/formats/surface-maps.js";
import { fromRoot, unescapeUrl } from "../toolkit/files/paths.js";
import type { Files } from "../toolkit/files/types.js";
import { besideMap } from "../world/wiring/wiring.js";
import { IMAGE, isGltf, isMedia, isMountedPk3, isPrivate, MODEL, SOUND } from "./game-files.js";

export interface Roots {
  /** The game's own code. */
  own: readonly string[];
  /** The code of Guff and of other packages. */
  libraries: readonly string[];
  /** Paths, and folders that end in a slash. */
  keep: readonly string[];
  /** The same, for sounds and models that are kept only if they are named. */
  prune?: readonly string[];
  /** Whether a lone word, such as "door", is passed over unless it is a top folder, which any whole path must begin with. */
  wholePathsOnly?: boolean;
}

export const SKY_SIDES = ["rt", "lf", "ft", "bk", "up", "dn"];
const NOTICE = /(^|\/)(licen[cs]e|copying|credits)[^/]*$/;
const TEXT = /\.(lua|json|skin|cfg|txt|xml|csv)$/;
const FONT = /\.(ttf|otf|woff2?)$/;
/** Kinds that are mostly an author's papers and exports, but that some game might load. */
const DOUBTFUL =
  /\.(md|pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|log|py|sh|bat|zip|7z|rar|gz|wad|fbx|dae|obj|mtl|ase|tiff?|ai|clip|ma|mb|fig)$/;
/** These are often an artist's sources, so they are shipped only when named. */
const TEXT_MODEL = /\.(obj|mtl|ase)$/;
const GLB_JSON_START = 20;
const LONGEST_NAME = 260;

/**
 * Sorts a game's files into those that it may load, and the rest. Private files and mounted pk3s are in neither. The names
 * in a file that `isPassedOver` keep nothing.
 */
export async function findUsedFiles(
  files: Files,
  roots: Roots,
  isPassedOver?: (path: string) => boolean,
): Promise<{ used: string[]; unused: string[] }> {
  const search = await Search.open(files);
  search.wholePathsOnly = roots.wholePathsOnly ?? false;
  const [keep, prune] = [roots.keep.map(tidy), (roots.prune ?? []).map(tidy)];
  for (const path of search.paths) {
    // No reading of code can tell which sounds and models it puts a path together for.
    const isLoadable = SOUND.test(path) || MODEL.test(path) || path.endsWith(".skin");
    if (NOTICE.test(path) || isAmong(keep, path) || (isLoadable && !isAmong(prune, path))) search.used.add(path);
  }
  for (const name of keep) search.keepName(name);
  for (const code of roots.own) search.readOwnText(code);
  for (const code of roots.libraries) {
    for (const name of namesIn(code)) if (name.includes("/")) search.keepName(tidy(name));
    // A library's `textures/${name}` says nothing about this game.
    for (const prefix of openPrefixesIn(code)) if (prefix.split("/").length > 2) search.keepPrefix(tidy(prefix));
  }
  await search.followAll(isPassedOver);
  return {
    used: search.paths.filter((path) => search.used.has(path)),
    unused: search.paths.filter((path) => !search.used.has(path) && !isMountedPk3(path)),
  };
}

/** The files that these names mean, and those that they name in turn. */
export async function findNamedFiles(files: Files, names: Iterable<string>): Promise<ReadonlySet<string>> {
  const search = await Search.open(files);
  for (const name of names) search.keepName(name);
  await search.followAll();
  return search.used;
}

/** All that could name a file or a shader in a level. With `scripts`, it leaves out the images of tools such as triggers. */
export function namesInLevel(bytes: Uint8Array, path: string, scripts?: ShaderLibrary): string[] {
  const { shaders, fogs, entities, packedFiles = [] } = readBsp(bytes, path);
  const needed = shaders.filter(
    ({ name, surfaceFlags }) => !(surfaceFlags & Surface.noDraw) || !scripts || scripts.get(name),
  );
  const names = [...needed.map(({ name }) => name), ...fogs.map(({ shader }) => shader), besideMap(path, "wiring")];
  for (const [name, packed] of packedFiles) {
    if (name.endsWith(".shader")) for (const image of namesIn(peekText(packed, packed.length))) names.push(image);
  }
  for (const [key, value = ""] of entities.flatMap((entity) => Object.entries(entity))) {
    // A level carries what it takes from its WADs. An exit names the next map.
    if (key !== "wad") names.push(...namesIn(value), `maps/${value}.bsp`);
  }
  return [...new Set(names.map(tidy))];
}

class Search {
  readonly paths: string[];
  readonly used = new Set<string>();
  wholePathsOnly = false;
  readonly #files: Files;
  readonly #shaders: ShaderLibrary;
  readonly #shaderNames: readonly string[];
  /** By the path; and for images, sounds, models and data, which loaders try with several extensions, by the stem. */
  readonly #byName = new Map<string, string[]>();
  /** Images, fonts and data, by each piece of the path that code might hold apart: a folder, the name, the stem. */
  readonly #byPiece = new Map<string, string[]>();
  readonly #seen = new Set<string>();
  readonly #prefixes = new Set<string>();
  readonly #ownExtensions = new Set<string>();

  static async open(files: Files): Promise<Search> {
    const scripts = await Promise.all(listShaderFiles(files).map((path) => readText(files, path)));
    return new Search(files, await loadShaders(files), scripts);
  }

  private constructor(files: Files, shaders: ShaderLibrary, scripts: readonly string[]) {
    this.#files = files;
    this.#shaders = shaders;
    this.#shaderNames = scripts
      .flatMap((text) => text.match(/^[^\S\n]*[^\s{}]+\/[^\s{}]+/gm) ?? [])
      .map((name) => tidy(name.trim()));
    this.paths = files.list().filter((path) => !isPrivate(path));
    for (const path of this.paths) {
      addTo(this.#byName, path, path);
      if (!DOUBTFUL.test(path) && !isMountedPk3(path)) addTo(this.#byName, stemOf(path), path);
      if (![IMAGE, FONT, /\.(json|lua)$/].some((kind) => kind.test(path))) continue;
      for (const piece of new Set([...path.split("/"), stemOf(posix.basename(path))]))
        addTo(this.#byPiece, piece, path);
    }
  }

  /** Keeps what a name may mean: a shader, or a file with or without its extension. */
  keepName(name: string): void {
    if (name === "" || this.#seen.has(name)) return;
    this.#seen.add(name);
    for (const path of this.#byName.get(name) ?? []) this.used.add(path);
    // Loaders try other extensions in place of the one that is given.
    for (const path of this.#byName.get(stemOf(name)) ?? [])
      if (isMedia(path) || path.endsWith(".bsp")) this.used.add(path);

    const script = this.#shaders.get(name);
    if (!script) return;
    this.used.add(script.file);
    for (const { keyword, args } of [...script.directives, ...script.stages.flat()]) {
      if (/^(qer|q3map)_/.test(keyword)) continue;
      const names = keyword === "skyparms" ? args.flatMap((box) => SKY_SIDES.map((side) => `${box}_${side}`)) : args;
      for (const each of names) this.keepName(tidy(each));
    }
  }

  keepPrefix(prefix: string): void {
    if (prefix === "" || this.#prefixes.has(prefix)) return;
    this.#prefixes.add(prefix);
    for (const name of this.#shaderNames) if (name.startsWith(prefix)) this.keepName(name);
    for (const path of this.paths) {
      if (path.startsWith(prefix) && !DOUBTFUL.test(path) && !isMountedPk3(path)) this.used.add(path);
    }
  }

  readOwnText(text: string): void {
    // A page fetches "assets/x" where the game's files read "x".
    const spellings = (name: string): string[] => [tidy(name), tidy(name).replace(/^assets\//, "")];
    for (const name of [...namesIn(text)].flatMap(spellings)) {
      this.keepName(name);
      if (name.includes("/")) this.keepPrefix(name.endsWith("/") ? name : `${name}/`);
      this.#ownExtensions.add(/\.\w+$/.exec(name)?.[0] ?? "");
    }
    for (const prefix of openPrefixesIn(text).flatMap(spellings)) this.keepPrefix(prefix);
    for (const piece of piecesIn(text)) {
      for (const path of this.#byPiece.get(piece) ?? []) {
        if (!this.wholePathsOnly || path.startsWith(`${piece}/`)) this.used.add(path);
      }
    }
  }

  /** Keeps what the kept files name, at any remove. */
  async followAll(isPassedOver?: (path: string) => boolean): Promise<void> {
    // A set's iterator also visits what is added meanwhile.
    for (const path of this.used) {
      if (isPassedOver?.(path)) continue;
      if (path.endsWith(".bsp")) this.#followLevel(path, await this.#files.read(path));
      else if (MODEL.test(path) || TEXT_MODEL.test(path)) this.#followModel(path, await this.#files.read(path));
      else if (TEXT.test(path) && !NOTICE.test(path)) this.readOwnText(await readText(this.#files, path));
    }
    // A folder brings a doubtful kind only to a game that speaks of that kind, as in `models/${name}.fbx`.
    const spokenOf = this.paths.filter((path) => DOUBTFUL.test(path) && this.#ownExtensions.has(posix.extname(path)));
    for (const path of spokenOf) if ([...this.#prefixes].some((prefix) => path.startsWith(prefix))) this.used.add(path);
  }

  #followLevel(path: string, bytes: Uint8Array): void {
    for (const name of namesInLevel(bytes, path, this.#shaders)) {
      const stages = this.#shaders.get(name)?.stages.flat() ?? [];
      const images = [name, ...stages.flatMap(({ keyword, args }) => (keyword === "map" ? args.map(tidy) : []))];
      this.keepName(name);
      for (const kind of SURFACE_MAP_KINDS) {
        for (const map of images.flatMap((image) => surfaceMapNames(image, kind))) this.keepName(map);
      }
    }
    this.keepPrefix(`${stemOf(path)}/lm_`);
  }

  #followModel(path: string, bytes: Uint8Array): void {
    const folder = posix.dirname(path);
    for (const name of namesIn(decodeModel(path, bytes))) {
      const besideModel = [name, unescapeUrl(name), posix.basename(tidy(name))].map((each) => posix.join(folder, each));
      for (const each of [...fromRoot(name), ...besideModel]) this.keepName(tidy(each));
    }
    this.keepName(`${stemOf(path).replace(/_\d$/, "")}_default.skin`);
    if (isGltf(path)) this.keepName(besideMap(path, "wiring"));
  }
}

/** All that could be a file's name in code, text or binary data: what stands between quotes, and each word of it. */
function namesIn(text: string): Set<string> {
  const names = new Set<string>();
  // A name may hold an apostrophe, or stand between two.
  const runs = [...text.split(/["`\p{Cc}]/u), ...text.split(/["'`\p{Cc}]/u)];
  for (const name of runs.flatMap((run) => [run, ...run.split(/[\s,]+/)])) {
    if (name.length > 0 && name.length <= LONGEST_NAME) names.add(name);
  }
  return names;
}

/** The beginnings of paths that code finishes as it runs: `sounds/${name}`, or "sounds/" + name, or .. in Lua. */
function openPrefixesIn(code: string): string[] {
  const matches = code.matchAll(/["'`]([^"'`/\p{Cc}]{1,260}\/[^"'`\p{Cc}]{0,260}?)(?:\$\{|["'`]\s*(?:\+|\.\.))/gu);
  return Array.from(matches, ([, prefix]) => prefix);
}

/** Strings that are one piece of a path, as in `["skins", name].join("/")` or `${root}/skins/${name}`. */
function piecesIn(code: string): string[] {
  const matches = code.matchAll(/(?<=["'`]\/?|\}\/)[^"'`/{}\p{Cc}]{1,260}?(?=\/?["'`]|\/\$\{)/gu);
  return Array.from(matches, ([piece]) => tidy(piece));
}

/** A file that cannot be read as text names nothing, and the game says so if it loads that file. */
function readText(files: Files, path: string): Promise<string> {
  return files.text(path).catch(() => "");
}

function decodeModel(path: string, bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (/\.(obj|mtl)$/.test(path)) {
    const lines = peekText(bytes, bytes.length).matchAll(/^[ \t]*(?:mtllib|map_kd)[ \t]+(.*)/gim);
    return Array.from(lines, ([, name]) => name.trim()).join("\n");
  }
  if (!isGltf(path)) {
    // Each name in an MD3 or a 3DS may be in either encoding.
    return `${buffer.toString("latin1")}\0${buffer.toString("utf8")}`;
  }
  const isBinary = bytes.length >= GLB_JSON_START && buffer.toString("latin1", 0, 4) === "glTF";
  const json = isBinary ? buffer.subarray(GLB_JSON_START, GLB_JSON_START + buffer.readUInt32LE(12)) : buffer;
  // Blender writes a name's accents as escapes.
  const unescape = (_: string, code: string): string => String.fromCharCode(Number.parseInt(code, 16));
  return peekText(json, json.length)
    .replaceAll("\\/", "/")
    .replace(/\\u([\da-f]{4})/gi, unescape);
}

export function isAmong(list: readonly string[], path: string): boolean {
  return list.some((entry) => (entry.endsWith("/") ? path.startsWith(entry) : path === entry));
}

function addTo(index: Map<string, string[]>, key: string, path: string): void {
  const paths = index.get(key);
  if (paths) paths.push(path);
  else index.set(key, [path]);
}

function tidy(name: string): string {
  const plain = name.normalize().toLowerCase();
  return plain.replace(/[\\/]+/g, "/").replace(/^\.?\//, "");
}

function stemOf(path: string): string {
  return path.replace(/\.\w+$/, "");
}
