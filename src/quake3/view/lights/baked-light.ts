import type { Vector3, Vector3Like } from "three";
import { quote } from "../../../core/checks.js";
import { GuffError } from "../../../core/errors.js";
import type { LightSample } from "../../../level/level.js";
import { toWorld, UNIT } from "../../../level/map-units.js";
import { LightMixer } from "../../formats/light-mixer.js";
import { readSwitchedLights, TEXELS_PER_LIGHTMAP } from "../../formats/switched-lights.js";
import type { BspLevel } from "../../level/level.js";
import { LightGrid } from "../../level/light-grid.js";
import { lightmapImage } from "../lightmap-atlas.js";
import type { Palette } from "../palette.js";
import type { VertexBuffer } from "../vertex-buffer.js";

const LETTERS_PER_SECOND = 10;
/** The letters of a pattern that stand for no light, and for the light as baked. */
const [DARK, NORMAL] = ["a", "m"].map((letter) => letter.charCodeAt(0));
/** With a flicker on top, the mixer's sums still fit. */
const STRONGEST = 16;

interface Dimmer {
  readonly name: string;
  readonly position: Vector3;
  /** The factor for each tenth of a second. */
  readonly flicker: readonly number[];
  /** Where it holds still, for a player who asks for reduced motion. */
  readonly mean: number;
  strength: number;
}

/**
 * A level's baked light as it is now. A change is mixed into the lightmaps, vertex colours and grid that are drawn anyway,
 * so it needs no program of its own, and costs nothing between changes.
 */
export class BakedLight {
  /** Rises whenever the light changes. */
  version = 0;
  /** Rises when a light is switched or dimmed, but not as it flickers. */
  switchings = 0;
  readonly #level: BspLevel;
  readonly #palette: Palette;
  readonly #vertices: VertexBuffer;
  readonly #dimmers: Dimmer[] = [];
  readonly #mixer: LightMixer | undefined;
  readonly #grid: LightGrid | undefined;
  readonly #reducedMotion: MediaQueryList | undefined;
  /** The `switchings` that the directions of light were last filled for. A flicker turns them too little to matter. */
  #directedAt = 0;
  #pixels: Uint8Array<ArrayBuffer> | undefined;

  constructor(level: BspLevel, palette: Palette, vertices: VertexBuffer) {
    this.#level = level;
    this.#palette = palette;
    this.#vertices = vertices;
    const switched = readSwitchedLights(level.bsp, level.path);
    if (!switched) return;
    const mixer = (this.#mixer = new LightMixer(level.bsp, switched));
    this.#grid = new LightGrid({ ...level.bsp, lightGrid: mixer.mixed.lightGrid });
    this.#reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
    for (const [index, { name, origin, pattern, startsOn }] of switched.lights.entries()) {
      const strength = Number(startsOn);
      this.#dimmers.push({ name, position: toWorld(...origin), ...flickerOf(pattern), strength });
      mixer.set(index, strength);
    }
    // That is the light that the level's lumps hold.
    forgetChanges(mixer);
  }

  set(name: string, strength: number, at?: Vector3Like): void {
    if (typeof name !== "string" || !(typeof strength === "number" && strength >= 0)) {
      const given = `${quote(name)} and ${quote(strength)}`;
      throw new GuffError("bad-argument", `setLight takes a name and a strength of 0 or more, not ${given}.`);
    }
    const [wanted, limited] = [name.toLowerCase(), Math.min(strength, STRONGEST)];
    for (const dimmer of this.#dimmers) {
      if (wanted === "" || dimmer.name !== wanted || (at && dimmer.position.distanceTo(at) > UNIT / 2)) continue;
      if (dimmer.strength !== limited) this.switchings++;
      dimmer.strength = limited;
    }
  }

  /** Brings what is drawn up to date. `time` is in seconds. */
  update(time: number): void {
    const mixer = this.#mixer;
    if (!mixer) return;
    const letter = Math.floor(Math.abs(time) * LETTERS_PER_SECOND);
    const isCalm = this.#reducedMotion?.matches;
    let hasChanged = false;
    for (let index = 0; index < this.#dimmers.length; index++) {
      const { strength, flicker, mean } = this.#dimmers[index];
      if (mixer.set(index, strength * (isCalm ? mean : flicker[letter % flicker.length]))) hasChanged = true;
    }
    if (!hasChanged) return;
    this.version++;
    const { mixed, changed } = mixer;
    const pixels = (this.#pixels ??= new Uint8Array(TEXELS_PER_LIGHTMAP * 4));
    for (const index of changed.lightmaps)
      this.#palette.atlas.repaint(index, lightmapImage(mixed.lightmaps[index], pixels));
    this.#vertices.relight(mixed.vertexColors, changed.firstVertex, changed.lastVertex);
    if (this.#directedAt !== this.switchings) this.#palette.directions?.fill(mixed.lightGrid);
    this.#directedAt = this.switchings;
    forgetChanges(mixer);
  }

  lightAt(point: Vector3, result?: LightSample): LightSample {
    return this.#grid ? this.#grid.sample(point, result) : this.#level.lightAt(point, result);
  }
}

function forgetChanges({ changed }: LightMixer): void {
  changed.lightmaps.clear();
  changed.firstVertex = Infinity;
  changed.lastVertex = -1;
}

function flickerOf(pattern: string): Pick<Dimmer, "flicker" | "mean"> {
  const flicker = Array.from(pattern || "m", (letter) => (letter.charCodeAt(0) - DARK) / (NORMAL - DARK));
  return { flicker, mean: flicker.reduce((sum, factor) => sum + factor) / flicker.length };
}
