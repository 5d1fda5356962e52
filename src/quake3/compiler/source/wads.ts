// The textures of the WADs that a map's `wad` key names. Those that the map uses are packed into the level as PNG
// files, so a game needs neither the WADs nor a reader for them.
import { GuffError, messageOf, type Warning } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import { baseName, normalizePath } from "../../../toolkit/files/paths.js";
import type { ImageSize } from "../../../toolkit/graphics/decoded-image.js";
import { withoutImageExtension } from "../../../toolkit/graphics/images.js";
import type { BspEntity } from "../../formats/bsp.js";
import { paintTexture, PALETTE_BYTES, readWad, type Wad, type WadTexture } from "../../formats/wad.js";
import type { Job } from "../job.js";

const PALETTE_PATH = "gfx/palette.lmp";

/** The paths in a world's `wad` key, with forward slashes. */
export function wadPaths(world: BspEntity): string[] {
  const paths = (world.wad || world._wad || "").split(";").map((path) => path.trim().replace(/[\\/]+/g, "/"));
  return [...new Set(paths)].filter((path) => path !== "");
}

export class Wads {
  readonly #job: Job;
  /** Where the key is, for messages. */
  readonly #at: string;
  /** The last named first: it wins, as it does in the editor. */
  readonly #wads: { path: string; wad: Wad }[] = [];
  #absences: Warning[] = [];
  #palette: Uint8Array | undefined;
  #pixels = 0;

  private constructor(line: number, job: Job) {
    this.#job = job;
    this.#at = `${job.fileName}:${line}`;
  }

  static async open({ keys, line }: { keys: BspEntity; line: number }, job: Job): Promise<Wads> {
    const wads = new Wads(line, job);
    const paths = wadPaths(keys);
    if (paths.length > LIMITS.wadsPerMap) {
      throw new GuffError("map-too-large", `${wads.#at}: The map names more than ${LIMITS.wadsPerMap} WADs.`);
    }
    for (const path of paths) await wads.#add(path);
    return wads;
  }

  /** The size of the texture that a name such as "textures/wall" stands for. It throws if that is damaged. */
  sizeOf(name: string): ImageSize | undefined {
    const found = this.#find(name);
    return found && { width: found.texture.width, height: found.texture.height };
  }

  /** The texture as a PNG file, if a WAD has it. */
  async png(name: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const found = this.#find(name);
    if (!found) return undefined;
    const { texture, wad, path } = found;
    // Entries may share their pixels, so a small WAD could otherwise ask for any amount of work.
    this.#pixels += texture.indices.length;
    if (this.#pixels > LIMITS.wadPixels) {
      throw new GuffError("map-too-large", `${this.#at}: The map uses over ${LIMITS.wadPixels} pixels from WADs.`);
    }
    const palette = texture.palette ?? wad.palette ?? (this.#palette ??= await this.#gamePalette(path));
    const { width, height, pixels } = paintTexture(texture, palette);
    const { encode } = await import("fast-png");
    return new Uint8Array(encode({ width, height, data: pixels }));
  }

  /** Warns of the WADs that were not found, once. They are no loss until a texture is missing. */
  warnOfAbsent(): void {
    for (const warning of this.#absences) this.#job.warn(warning);
    this.#absences = [];
  }

  async #add(path: string): Promise<void> {
    try {
      const bytes = await this.#read(/\.\w+$/.test(path) ? path : `${path}.wad`);
      if (bytes) return void this.#wads.unshift({ path, wad: readWad(bytes, path) });
      const message = `${this.#at}: ${path} was not found. Put ${baseName(path)} beside the map, or in the game folder.`;
      this.#absences.push({ code: "missing-wad", message });
    } catch (error) {
      this.#job.warn({ code: "bad-wad", message: `${this.#at}: ${messageOf(error)}` });
    }
  }

  #find(name: string): { texture: WadTexture; wad: Wad; path: string } | undefined {
    const key = withoutImageExtension(name)
      .toLowerCase()
      .replace(/^textures\//, "");
    for (const { wad, path } of this.#wads) {
      const read = wad.textures.get(key) ?? wad.textures.get(key.replace(/^#/, "*"));
      if (read) return { texture: read(), wad, path };
    }
    return undefined;
  }

  /** A path is its author's, and may be from another machine. So a game's file of the same name will do. */
  async #read(path: string): Promise<Uint8Array | undefined> {
    const { files, readNearMap } = this.#job;
    const near = await readNearMap?.(path);
    if (near) return near;
    const wanted = normalizePath(path).split("/").reverse();
    const likeness = (other: string): number => {
      const differs = other
        .split("/")
        .reverse()
        .findIndex((part, index) => part !== wanted[index]);
      return differs < 0 ? Infinity : differs;
    };
    const namesakes = files.list("", wanted[0]).filter((other) => likeness(other) > 0);
    const best = namesakes.toSorted((a, b) => likeness(b) - likeness(a) || b.length - a.length).at(0);
    return best === undefined ? undefined : files.read(best);
  }

  async #gamePalette(wadPath: string): Promise<Uint8Array> {
    const beside = wadPath.replace(/[^/]*$/, baseName(PALETTE_PATH));
    const bytes = (await this.#read(PALETTE_PATH)) ?? (await this.#read(beside));
    if (bytes && bytes.length >= PALETTE_BYTES) return bytes;
    const cause = `${wadPath} holds no colours, so its textures are grey`;
    const message = `${this.#at}: ${cause}. Copy the game's palette of ${PALETTE_BYTES} bytes to ${PALETTE_PATH}.`;
    this.#job.warn({ code: "missing-palette", message });
    return greyPalette();
  }
}

/** Quake's colours are ramps of 16, of which the ninth to the fourteenth run from light to dark. */
function greyPalette(): Uint8Array {
  return Uint8Array.from({ length: PALETTE_BYTES }, (_, at) => {
    const index = Math.floor(at / 3);
    const step = index >= 8 * 16 && index < 14 * 16 ? 15 - (index % 16) : index % 16;
    return 16 + step * 12;
  });
}
