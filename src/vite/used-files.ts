import { posix } from "node:path";
import { decodeText } from "../core/text.js";
import { readBsp } from "../quake3/formats/read-bsp.js";
import { loadShaders, type ShaderLibrary } from "../quake3/formats/shader-library.js";
import { unescapeUrl } from "../toolkit/files/paths.js";
import type { Files } from "../toolkit/files/types.js";
import { besideMap } from "../world/wiring/wiring.js";
import { namesIn, openPrefixesIn } from "./names-in.js";

export interface Roots {
  /** The game's own code. */
  own: readonly string[];
  /** The code of Guff and of other packages. */
  libraries: readonly string[];
  /** Paths, and folders that end in a slash. */
  keep: readonly string[];
}

const SKY_SIDES = ["rt", "lf", "ft", "bk", "up", "dn"];
const NOT_FOR_PLAYERS = /\.(map|lin|prt|bak|pk3|layout\.json)$|(^|\/)(\.|autosave\/)/;
const NOTICE = /(^|\/)(licen[cs]e|copying|credits)[^/]*$/;
const MODEL = /\.(md3|3ds|glb|gltf)$/;
const TEXT = /\.(lua|json|skin|cfg|txt|xml|csv)$/;
const GLB_JSON_START = 20;

/** Sorts a game's files into those that its code and maps name, at any remove, and the rest. In doubt, it keeps. */
export async function findUsedFiles(files: Files, roots: Roots): Promise<{ used: string[]; unused: string[] }> {
  const search = new Search(files, await loadShaders(files));
  for (const path of roots.keep.map(tidy)) {
    if (path.endsWith("/")) search.keepPrefix(path);
    else search.keepName(path);
  }
  for (const path of search.paths) if (NOTICE.test(path)) search.used.add(path);
  for (const code of roots.own) search.readOwnText(code);
  for (const code of roots.libraries) {
    for (const name of namesIn(code)) if (name.includes("/")) search.keepName(tidy(name));
    // A library's `textures/${name}` says nothing about this game.
    for (const prefix of openPrefixesIn(code)) if (prefix.split("/").length > 2) search.keepPrefix(tidy(prefix));
  }
  // A set's iterator also visits what is added meanwhile.
  for (const path of search.used) await search.follow(path);
  return {
    used: search.paths.filter((path) => search.used.has(path)),
    unused: search.paths.filter((path) => !search.used.has(path)),
  };
}

class Search {
  readonly paths: string[];
  readonly used = new Set<string>();
  readonly #files: Files;
  readonly #shaders: ShaderLibrary;
  readonly #byStem = new Map<string, string[]>();
  readonly #seen = new Set<string>();

  constructor(files: Files, shaders: ShaderLibrary) {
    this.#files = files;
    this.#shaders = shaders;
    this.paths = files.list().filter((path) => !NOT_FOR_PLAYERS.test(path));
    for (const path of this.paths) this.#byStem.set(stemOf(path), [...(this.#byStem.get(stemOf(path)) ?? []), path]);
  }

  /** Keeps what a name may mean: a shader, or a file with any extension, since loaders try several. */
  keepName(name: string): void {
    if (name === "" || this.#seen.has(name)) return;
    this.#seen.add(name);
    for (const stem of [name, stemOf(name)]) {
      for (const path of this.#byStem.get(stem) ?? []) this.used.add(path);
    }
    for (const { file, directives, stages } of this.#shaders.definitions(name)) {
      this.used.add(file);
      for (const { keyword, args } of [...directives, ...stages.flat()]) {
        if (/^(qer|q3map)_/.test(keyword)) continue;
        const names = keyword === "skyparms" ? args.flatMap((box) => SKY_SIDES.map((side) => `${box}_${side}`)) : args;
        for (const each of names) this.keepName(tidy(each));
      }
    }
  }

  keepPrefix(prefix: string): void {
    for (const path of this.paths) if (path.startsWith(prefix)) this.used.add(path);
  }

  readOwnText(text: string): void {
    for (const name of Array.from(namesIn(text), tidy)) {
      this.keepName(name);
      if (name.includes("/")) this.keepPrefix(name.endsWith("/") ? name : `${name}/`);
    }
    for (const prefix of openPrefixesIn(text)) this.keepPrefix(tidy(prefix));
  }

  /** Keeps what a file names. */
  async follow(path: string): Promise<void> {
    if (path.endsWith(".bsp")) this.#followLevel(path, await this.#files.read(path));
    else if (MODEL.test(path)) this.#followModel(path, await this.#files.read(path));
    else if (TEXT.test(path)) this.readOwnText(await this.#files.text(path));
  }

  #followLevel(path: string, bytes: Uint8Array): void {
    const { shaders, fogs, entities, packedFiles = [] } = readBsp(bytes, path);
    for (const [name, packed] of packedFiles) {
      if (name.endsWith(".shader")) for (const image of namesIn(decodeText(packed))) this.keepName(tidy(image));
    }
    for (const { name } of shaders) this.keepName(tidy(name));
    for (const { shader } of fogs) this.keepName(tidy(shader));
    for (const value of entities.flatMap((entity) => Object.values(entity))) {
      for (const name of namesIn(value ?? "")) this.keepName(tidy(name));
      // An exit names the next map.
      this.keepName(tidy(`maps/${value}.bsp`));
    }
    this.keepPrefix(`${stemOf(path)}/lm_`);
    this.keepName(besideMap(path, "wiring"));
  }

  #followModel(path: string, bytes: Uint8Array): void {
    const folder = posix.dirname(path);
    for (const name of namesIn(decodeModel(path, bytes))) {
      const besideModel = [name, unescapeUrl(name), posix.basename(tidy(name))].map((each) => posix.join(folder, each));
      for (const each of [name, ...besideModel]) this.keepName(tidy(each));
    }
    this.keepName(`${stemOf(path).replace(/_\d$/, "")}_default.skin`);
  }
}

function decodeModel(path: string, bytes: Uint8Array): string {
  if (path.endsWith(".gltf")) return decodeText(bytes, path).replaceAll("\\/", "/");
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!path.endsWith(".glb") || bytes.length < GLB_JSON_START) {
    // Each name in an MD3 or a 3DS may be in either encoding.
    return ["latin1", "utf-8"].map((encoding) => new TextDecoder(encoding).decode(bytes)).join("\0");
  }
  const jsonLength = buffer.readUInt32LE(12);
  return decodeText(bytes.subarray(GLB_JSON_START, GLB_JSON_START + jsonLength), path).replaceAll("\\/", "/");
}

function tidy(name: string): string {
  const plain = name.normalize().toLowerCase();
  return plain.replace(/[\\/]+/g, "/").replace(/^\.?\//, "");
}

function stemOf(path: string): string {
  return path.replace(/\.\w+$/, "");
}
