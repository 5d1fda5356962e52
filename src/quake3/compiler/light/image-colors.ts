import { messageOf } from "../../../core/errors.js";
import { identifyImage } from "../../../toolkit/graphics/image-format.js";
import { findImage } from "../../../toolkit/graphics/images.js";
import { decodeTga } from "../../../toolkit/graphics/tga.js";
import type { Triple } from "../../formats/bsp.js";
import { findDirective } from "../../formats/shader-script.js";
import type { Job } from "../job.js";
import type { Material } from "../source.js";

const GREY: Triple = [0.5, 0.5, 0.5];

/** The mean colours of images, from 0 to 1. One that is missing or cannot be read counts as grey. */
export class ImageColors {
  readonly #job: Job;
  readonly #known = new Map<string, Triple>();

  constructor(job: Job) {
    this.#job = job;
  }

  /** The share of each colour that a surface gives back. */
  async reflected({ image }: Material): Promise<Triple> {
    if (image === undefined) return GREY;
    const color = this.#known.get(image) ?? (await this.#read(image));
    this.#known.set(image, color);
    return color;
  }

  /** The colour of the light that a surface gives off, at any brightness. */
  async emitted(material: Material): Promise<Triple> {
    const directives = material.script?.directives ?? [];
    const stated = findDirective(directives, "q3map_lightrgb")?.args.map(Number) ?? [];
    if (stated.length >= 3 && stated.every(Number.isFinite)) return [stated[0], stated[1], stated[2]];
    const named = findDirective(directives, "q3map_lightimage")?.args[0];
    const image = named === undefined ? undefined : await findImage(this.#job.files, named);
    return this.reflected({ ...material, image: image ?? material.image });
  }

  async #read(path: string): Promise<Triple> {
    try {
      return await meanColor(await this.#job.files.read(path), path);
    } catch (error) {
      this.#job.warn({ code: "bad-image", message: `Light takes ${path} to be grey: ${messageOf(error)}` });
      return GREY;
    }
  }
}

async function meanColor(bytes: Uint8Array, path: string): Promise<Triple> {
  const format = identifyImage(bytes, path);
  if (format === "tga") return mean(decodeTga(bytes, path).pixels, 4, 255);
  // The decoders load only when needed, which most drafts are spared.
  if (format === "jpeg") {
    const { default: jpeg } = await import("jpeg-js");
    return mean(jpeg.decode(bytes, { useTArray: true, formatAsRGBA: false }).data, 3, 255);
  }
  if (format !== "png") return GREY;
  const { convertIndexedToRgb, decode } = await import("fast-png");
  const png = decode(bytes);
  if (png.palette) return mean(convertIndexedToRgb(png), png.palette[0].length, 255);
  // Depths under 8 are packed greys, whose bytes have about the mean of their pixels.
  return mean(png.data, png.channels, png.depth === 16 ? 65_535 : 255);
}

function mean(values: ArrayLike<number>, channels: number, white: number): Triple {
  const sum: Triple = [0, 0, 0];
  const stride = channels < 3 ? 0 : 1;
  for (let at = 0; at < values.length; at += channels) {
    for (let channel = 0; channel < 3; channel++) sum[channel] += values[at + channel * stride];
  }
  const full = (values.length / channels) * white;
  return [sum[0] / full, sum[1] / full, sum[2] / full];
}
