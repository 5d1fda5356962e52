import { messageOf } from "../../../core/errors.js";
import { type DecodedImage, findImage } from "../../../toolkit/graphics/images.js";
import type { Triple } from "../../formats/bsp.js";
import { findDirective } from "../../formats/shader-script.js";
import { decodePixels } from "../decode-pixels.js";
import type { Job } from "../job.js";
import type { Material } from "../source.js";

export const GREY: Triple = [0.5, 0.5, 0.5];

/** The mean colours of images, from 0 to 1. One that is missing or cannot be read counts as grey. */
export class ImageColors {
  readonly #job: Job;
  readonly #decodePixels: typeof decodePixels;
  readonly #broken = new Set<string>();
  readonly #known = new Map<string, Triple>();

  constructor(job: Job, decode = decodePixels) {
    this.#job = job;
    this.#decodePixels = decode;
  }

  /** The share of each colour that a surface gives back. */
  async reflected({ image }: Material): Promise<Triple> {
    if (image === undefined) return GREY;
    const color = this.#known.get(image) ?? meanColor(await this.decode(image));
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

  /** Undefined for an image that the compiler cannot decode. A broken one is a warning. */
  async decode(path: string): Promise<DecodedImage | undefined> {
    if (this.#broken.has(path)) return undefined;
    try {
      return await this.#decodePixels(await this.#job.files.read(path), path);
    } catch (error) {
      this.#broken.add(path);
      this.#job.warn({ code: "bad-image", message: `Light takes ${path} to be grey: ${messageOf(error)}` });
      return undefined;
    }
  }
}

function meanColor(image: DecodedImage | undefined): Triple {
  if (!image) return GREY;
  const { pixels } = image;
  const sum: Triple = [0, 0, 0];
  for (let at = 0; at < pixels.length; at += 4) {
    for (let channel = 0; channel < 3; channel++) sum[channel] += pixels[at + channel];
  }
  const full = (pixels.length / 4) * 255;
  return [sum[0] / full, sum[1] / full, sum[2] / full];
}
