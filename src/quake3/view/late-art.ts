/**
 * The images that a level's first picture does not wait for: those of the scripts, and the sides of a sky box, that it cannot show. Each
 * has a texture of its own, which can take a blank one's place. Plain images cannot come late, since their sizes decide
 * which texture arrays there are.
 */
import { messageOf } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import type { Bsp } from "../formats/bsp.js";
import type { ShaderSpec } from "../formats/shader-spec.js";
import type { Sight } from "./first-sight.js";
import { type ImageReader, runReads } from "./image-reader.js";
import { asPlainScript } from "./script/plain-script.js";
import { SIDE_DIRECTIONS } from "./sky/sky-box.js";
import { isWhole, readScriptArt, type ScriptArt, surfaceKey, type SurfacePlan } from "./surface-art.js";

/** In milliseconds after a failed download. */
const RETRY_AFTER = 5000;

interface LateScript {
  spec: ShaderSpec;
  /** Those a turn of the head away are read first. */
  isNear: boolean;
  arrive: (art: ScriptArt) => void;
}

export interface LateArtOptions {
  bsp: Bsp;
  /** By `surfaceKey`. */
  plans: ReadonlyMap<number, SurfacePlan>;
  sight: Sight;
  reader: ImageReader;
  /** The view's. Reading stops when it ends. */
  scope: Scope;
}

export class LateArt {
  /** Hears when a round of reading has brought something. */
  onArrivals: (() => void) | undefined;
  /** Names of scripts. */
  readonly #inSight: Set<string | undefined>;
  readonly #around: Set<string | undefined>;
  readonly #skySides: number[];
  readonly #reader: ImageReader;
  readonly #scope: Scope;
  readonly #awaited = new Set<LateScript>();
  #reading: Promise<void> | undefined;
  #nextTry = 0;

  constructor({ bsp: { faces, models }, plans, sight, reader, scope }: LateArtOptions) {
    const namesOf = (list: number[]) => new Set(list.map((face) => plans.get(surfaceKey(faces[face]))?.spec?.name));
    // Doors and the like may have moved into sight.
    const [{ firstFace, faceCount }] = models;
    const movable = [...faces.keys()].filter((face) => face < firstFace || face >= firstFace + faceCount);
    this.#inSight = namesOf([...sight.ahead, ...sight.pictured, ...movable]);
    this.#around = namesOf(sight.around);
    this.#skySides = sight.skySides;
    this.#reader = reader;
    this.#scope = scope;
  }

  get isEmpty(): boolean {
    return this.#awaited.size === 0;
  }

  /** Reads as much of a script as the first picture needs. Undefined for a surface that must be read whole. */
  async readPart(spec: ShaderSpec | undefined): Promise<ScriptArt | undefined> {
    if (!spec || asPlainScript(spec)) return undefined;
    const isInSight = this.#inSight.has(spec.name);
    const hasBox = spec.sky?.box !== undefined;
    const hasUnseenSides = hasBox && this.#skySides.length < SIDE_DIRECTIONS.length;
    if (isInSight && !hasUnseenSides) return undefined;
    const part = await readScriptArt(isInSight ? this.#reader : this.#reader.findingOnly(), spec, this.#skySides);
    if (!isWhole(part) || (hasBox && !part.skyBox)) return undefined;
    const isNear = this.#around.has(spec.name);
    const arrival = new Promise<ScriptArt>((arrive) => this.#awaited.add({ spec, isNear, arrive }));
    return isInSight ? { ...part, arrival } : { ...part, images: new Map(), isBlank: true, arrival };
  }

  /** Reads all that has yet to come. After a failed download, another call tries again. */
  read(): Promise<void> {
    return (this.#reading ??= this.#readAwaited().finally(() => (this.#reading = undefined)));
  }

  /** Call it once a frame. It goes on trying, and a failure is a warning. */
  keepReading(): void {
    if (this.isEmpty || this.#reading || performance.now() < this.#nextTry) return;
    this.read().catch((error: unknown) => {
      this.#nextTry = performance.now() + RETRY_AFTER;
      this.#reader.warn("late-texture", `Some surfaces stay blank until their images download: ${messageOf(error)}`);
    });
  }

  async #readAwaited(): Promise<void> {
    const scripts = [...this.#awaited].sort((a, b) => Number(b.isNear) - Number(a.isNear));
    const failures: unknown[] = [];
    // One file that will not come must not hold back the others.
    await runReads(scripts.map((script) => () => this.#readOne(script).catch((error) => void failures.push(error))));
    if (this.#scope.disposed) return;
    if (failures.length < scripts.length) this.onArrivals?.();
    this.#reader.forget();
    if (failures.length > 0) throw failures[0];
  }

  async #readOne(script: LateScript): Promise<void> {
    if (this.#scope.disposed) return;
    const art = await readScriptArt(this.#reader, script.spec);
    if (this.#scope.disposed) return;
    this.#awaited.delete(script);
    script.arrive(art);
  }
}
