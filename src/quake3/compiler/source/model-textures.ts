// What a prop's triangles are painted with. A shader script or an image that the model names is used as it is. What only
// the model holds, such as a glTF's images, colours and alpha, becomes a script and images that are packed into the level.
import { GuffError, messageOf } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import { crc32 } from "../../../toolkit/files/crc32.js";
import { baseName, fromRoot, tidyPath } from "../../../toolkit/files/paths.js";
import type { DecodedImage } from "../../../toolkit/graphics/decoded-image.js";
import { identifyImage, readImageSize } from "../../../toolkit/graphics/image-format.js";
import { findImage, withoutImageExtension } from "../../../toolkit/graphics/images.js";
import type { GltfImage } from "../../../toolkit/models/gltf-image.js";
import { decodeKtx2, isKtx2 } from "../../../toolkit/models/ktx2.js";
import type { BatchLook, ModelTriangles, TriangleBatch } from "../../../toolkit/models/triangles.js";
import type { BspEntity } from "../../formats/bsp.js";
import { parseShaderScripts, shaderKey } from "../../formats/shader-script.js";
import { decodePixels } from "../decode-pixels.js";
import type { Job } from "../job.js";
import type { Materials } from "./materials.js";
import { scriptParms } from "./surface-parms.js";
import { fullName, type Texture } from "./textures.js";

const SCRIPT_FILE = "scripts/guff-props.shader";
/** A script's one cut-off for alpha. */
const SCRIPT_CUTOFF = 0.5;
/** A level smooths its images, so a small one that asks for crisp squares is enlarged to about this many pixels a side. */
const CRISP_SIDE = 256;
/** A larger image repeats plainly, since its mirrored copies would take too much memory. */
const MOST_MIRRORED_PIXELS = 2048 ** 2;
const WHITE = [1, 1, 1];
/** What a script can name with no quotes. */
const PLAIN_PATH = /^[\w-][\w./-]*$/;

/** A batch of a model, and where the map uses it. */
export interface BatchUse {
  batch: TriangleBatch;
  format: ModelTriangles["format"];
  path: string;
  line: number;
}

export interface Paint {
  texture: Texture;
  /** What to multiply the vertices' colours by, in sRGB. */
  tint: readonly number[];
  /** Whether the triangles need backs of their own. */
  needsBacks: boolean;
}

/** Chooses, and where need be makes, the textures of props. */
export class ModelTextures {
  readonly #materials: Materials;
  readonly #job: Job;
  readonly #paints = new Map<TriangleBatch, Paint>();
  readonly #images = new Map<GltfImage, Map<string, string | undefined>>();
  /** By the text of their scripts, less the name. */
  readonly #made = new Map<string, Texture>();
  /** How often each image that is packed with its mirrored copies is in there, across and down. */
  readonly #copies = new Map<string, number[]>();
  readonly #names = new Set<string>();
  #packedBytes = 0;

  constructor(materials: Materials, job: Job) {
    this.#materials = materials;
    this.#job = job;
    for (const { name } of materials.list) this.#names.add(shaderKey(name));
  }

  /** `keys` are those of the `misc_model`, whose `_remap` keys may put other shaders in place of the model's. */
  async paint(use: BatchUse, keys: BspEntity): Promise<Paint> {
    const remapped = remapOf(keys, use.batch);
    if (remapped !== undefined) {
      const name = (await this.#firstThatExists([remapped, fullName(remapped)])) ?? remapped;
      return this.#named(name, use);
    }
    const paint = this.#paints.get(use.batch) ?? (await this.#choose(use));
    this.#paints.set(use.batch, paint);
    return paint;
  }

  /** Packs the scripts that were made. */
  finish(): void {
    const text = [...this.#made].map(([body, { name }]) => `${name}\n${body}\n`).join("");
    if (text) this.#materials.packedFiles.set(SCRIPT_FILE, new TextEncoder().encode(text));
  }

  async #choose(use: BatchUse): Promise<Paint> {
    const { batch, format } = use;
    const look = lookOf(batch);
    const { all, wanted } = candidateNames(use);
    const scripted = all.find((name) => this.#materials.shaders.get(name));
    const found = (look.image && scripted) ?? (await this.#firstThatExists(all));
    if (found !== undefined && found === scripted) return this.#named(found, use);

    // A glTF's own image wins over one that merely has its material's name, unless that name is a path.
    const isOverridden = batch.material.includes("/") && found === all[0];
    const own = look.image && !isOverridden ? await this.#image(look.image, look, use.line) : undefined;
    if (own !== undefined) return this.#make(use, own, look.color);
    if (found !== undefined) {
      const needsScript = look.blends || look.cutoff > 0 || format === "gltf";
      return needsScript ? this.#make(use, await findImage(this.#job.files, found), WHITE) : this.#named(found, use);
    }

    const namesFile =
      format === "md3" || batch.texture !== undefined || (format !== "gltf" && batch.material.includes("/"));
    if (namesFile) return this.#named(wanted, use);
    const pixels = Uint8Array.from([...look.color, 1], (channel) => Math.round(channel * 255));
    return this.#make(use, await this.#packPixels({ width: 1, height: 1, pixels }, use.line), WHITE);
  }

  async #firstThatExists(names: readonly string[]): Promise<string | undefined> {
    for (const name of names) {
      if (this.#materials.shaders.get(name) || (await findImage(this.#job.files, name))) return name;
    }
    return undefined;
  }

  async #named(name: string, { batch, line }: BatchUse): Promise<Paint> {
    const texture = await this.#materials.texture(name, line);
    this.#names.add(shaderKey(name));
    return { texture, tint: WHITE, needsBacks: !texture.script && batch.look.twoSided };
  }

  async #make({ batch, line }: BatchUse, image: string | undefined, tint: readonly number[]): Promise<Paint> {
    const look = lookOf(batch);
    const glows = look.glow.some((channel) => channel > 0);
    const glowImage =
      glows && look.glowImage ? await this.#image(look.glowImage, { ...look, cutoff: 0 }, line) : "$whiteimage";
    const body = scriptBody(
      { ...look, color: tint },
      image ?? "$whiteimage",
      glows ? glowImage : undefined,
      this.#copies,
    );
    let texture = this.#made.get(body);
    if (!texture) {
      const name = this.#freeName(image);
      const [script] = parseShaderScripts(`${name}\n${body}`, SCRIPT_FILE).scripts;
      texture = { name, script, parms: scriptParms(script), image, size: { width: 1, height: 1 } };
      this.#made.set(body, texture);
    }
    return { texture, tint, needsBacks: look.twoSided };
  }

  /** The image's own name if nothing has it yet, so that an engine without the script still draws the image. */
  #freeName(image = ""): string {
    const own = shaderKey(image);
    const isFree = PLAIN_PATH.test(own) && !this.#names.has(own) && !this.#materials.shaders.get(own);
    const name = isFree ? own : `packed/prop-${this.#made.size}`;
    this.#names.add(name);
    return name;
  }

  /** The path by which the level finds a glTF's image. Undefined if it is missing or broken. */
  async #image(image: GltfImage, look: BatchLook, line: number): Promise<string | undefined> {
    const ways = this.#images.get(image) ?? new Map<string, string | undefined>();
    this.#images.set(image, ways);
    const way = `${look.crisp} ${alphaFactor(look)} ${look.mirrors.join()}`;
    if (ways.has(way)) return ways.get(way);
    ways.set(way, undefined);
    try {
      ways.set(way, await this.#prepare(image, look, line));
    } catch (error) {
      if (error instanceof GuffError && error.code === "map-too-large") throw error;
      // For a file, the warning comes when its name is looked up.
      const message = `${this.#job.fileName}:${line}: ${image.label} is left out: ${messageOf(error)}`;
      if (image.path === undefined) this.#job.warn({ code: "missing-texture", message });
    }
    return ways.get(way);
  }

  async #prepare({ path, label, read }: GltfImage, look: BatchLook, line: number): Promise<string> {
    const bytes = await read();
    if (isKtx2(bytes)) return this.#packAdjusted(await decodeKtx2(bytes, label), look, line);
    const format = identifyImage(bytes, label);
    const needsChange =
      alphaFactor(look) !== 1 ||
      look.mirrors.includes(true) ||
      (look.crisp && enlargement(readImageSize(bytes, label)) > 1);
    const decoded = needsChange ? await decodePixels(bytes, label) : undefined;
    if (decoded) return this.#packAdjusted(decoded, look, line);
    return path === undefined || !(await findImage(this.#job.files, path)) ? this.#pack(bytes, format, line) : path;
  }

  async #packAdjusted(image: DecodedImage, look: BatchLook, line: number): Promise<string> {
    const fits = image.width * image.height <= MOST_MIRRORED_PIXELS;
    const copies = look.mirrors.map((mirrors) => (mirrors && fits ? 2 : 1));
    const path = await this.#packPixels(adjust(image, look, copies), line);
    if (copies.includes(2)) this.#copies.set(path, copies);
    return path;
  }

  async #packPixels({ width, height, pixels }: DecodedImage, line: number): Promise<string> {
    const { encode } = await import("fast-png");
    return this.#pack(encode({ width, height, data: pixels }), "png", line);
  }

  /** Named by content, so that the props of one kit share their image. */
  #pack(bytes: Uint8Array, extension: string, line: number): string {
    const path = `packed/${crc32(bytes).toString(16)}-${bytes.length}.${extension}`;
    if (this.#materials.packedFiles.has(path)) return path;
    this.#packedBytes += bytes.length;
    if (this.#packedBytes > LIMITS.propImageBytes) {
      const cause = `The images inside the map's models have more than ${LIMITS.propImageBytes} bytes`;
      throw new GuffError("map-too-large", `${this.#job.fileName}:${line}: ${cause}.`);
    }
    this.#materials.packedFiles.set(path, new Uint8Array(bytes));
    return path;
  }
}

/** How an image repeats matters only to a batch that reaches past its edge. */
function lookOf({ look, uvs }: TriangleBatch): BatchLook {
  return uvs.some((value) => value < 0 || value > 1) ? look : { ...look, clamps: false, mirrors: [false, false] };
}

/** Exporters write an image's path in full, from the model's folder, or as it was on the artist's disk. */
function candidateNames({ batch, path }: BatchUse): { all: string[]; wanted: string } {
  const tidy = (name: string) => withoutImageExtension(tidyPath(name));
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const written = [batch.material, batch.texture ?? ""].map(tidy).filter((name) => name !== "");
  const beside = written.toReversed().flatMap((name) => [folder + name, folder + baseName(name)]);
  // Markets put a preview of the model under its name, so a colour or an image of its own comes first.
  const isColored =
    !batch.material.includes("/") && batch.material !== "" && batch.look.color.some((channel) => channel < 1);
  const ownName = tidy(path.replace(/\.\w+$/, ""));
  const all = [...written.flatMap(fromRoot), ...beside, ...(isColored ? [] : [ownName])].map(tidy);
  const last = written.at(-1) ?? baseName(ownName);
  return { all, wanted: last.includes("/") ? last : folder + last };
}

/** Each key that begins with `_remap` is "old;new". Of those whose old name ends the batch's, the longest wins; `*` fits all. */
function remapOf(keys: BspEntity, { material, texture = "" }: TriangleBatch): string | undefined {
  const names = [material, texture].map(shaderKey);
  const rules = Object.entries(keys).flatMap(([key, value = ""]) => {
    const [from, to = ""] = value.split(";").map((part) => part.trim());
    return key.startsWith("_remap") && from && to ? [{ ending: from === "*" ? "" : shaderKey(from), to }] : [];
  });
  const fitting = rules.filter(({ ending }) => names.some((name) => name.endsWith(ending)));
  const [best] = fitting.sort((a, b) => b.ending.length - a.ending.length);
  return best && withoutImageExtension(tidyPath(best.to));
}

/** Vertices hold the light, the tint and, for a surface that blends, its opacity. */
function scriptBody(
  look: BatchLook,
  image: string,
  glowImage: string | undefined,
  copies: ReadonlyMap<string, number[]>,
): string {
  const map = (name: string) => {
    const line = `${look.clamps ? "clampmap" : "map"} "${name}"`;
    const scale = copies.get(name)?.map((count) => 1 / count);
    return scale ? `${line}\ntcMod scale ${scale.join(" ")}` : line;
  };
  const constant = (color: readonly number[]) => `rgbGen const ( ${color.map((value) => value.toFixed(4)).join(" ")} )`;
  const cutsOut = look.cutoff > 0 && !look.blends;
  const parms = [...(look.blends || cutsOut ? ["trans"] : []), ...(cutsOut ? ["alphashadow"] : [])];
  const base = [
    map(image),
    look.lit ? "rgbGen vertex" : constant(look.color),
    ...(look.blends ? ["blendFunc blend", "alphaGen vertex"] : ["alphaGen identity"]),
    ...(cutsOut ? ["alphaFunc GE128"] : []),
  ];
  const stages = [base];
  if (glowImage !== undefined && !look.blends) {
    stages.push([map(glowImage), constant(look.glow), "blendFunc add", "depthFunc equal"]);
  }
  const lines = [...parms.map((parm) => `surfaceparm ${parm}`), ...stages.flatMap((stage) => ["{", ...stage, "}"])];
  return ["{", ...lines, "}"].join("\n");
}

/** What to multiply an image's alpha by, for a script to cut its holes where the material does. */
function alphaFactor({ cutoff, opacity, blends }: BatchLook): number {
  return cutoff > 0 && !blends ? (opacity * SCRIPT_CUTOFF) / cutoff : 1;
}

function enlargement({ width, height }: Omit<DecodedImage, "pixels">): number {
  return Math.max(1, Math.floor(CRISP_SIDE / Math.max(width, height)));
}

/** Does to an image what a level cannot do as it draws. */
function adjust(image: DecodedImage, look: BatchLook, [across, down]: readonly number[]): DecodedImage {
  const zoom = look.crisp ? enlargement(image) : 1;
  const factor = alphaFactor(look);
  const [width, height] = [image.width * zoom * across, image.height * zoom * down];
  const mirrored = (at: number, size: number) => (at < size ? at : 2 * size - 1 - at);
  const pixels = new Uint8Array(width * height * 4);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      const row = mirrored(Math.floor(y / zoom), image.height);
      const from = (row * image.width + mirrored(Math.floor(x / zoom), image.width)) * 4;
      for (let channel = 0; channel < 3; channel++) pixels[to + channel] = image.pixels[from + channel];
      pixels[to + 3] = Math.min(255, Math.ceil(image.pixels[from + 3] * factor));
    }
  }
  return { width, height, pixels };
}
