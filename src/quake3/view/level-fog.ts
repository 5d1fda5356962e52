import { Color, FogExp2, MathUtils, type Object3D, type Scene, SRGBColorSpace } from "three";
import { LEVEL_FOG } from "../../level/level.js";
import { UNITS_PER_METRE } from "../../level/map-units.js";
import type { BspEntity } from "../formats/bsp.js";

/** Quake's engines give a density for this many map units. */
const DENSITY_UNITS = 64;
const DEFAULT_GREY = 0.3;

/** The fog of a world's `fog` key. It is the scene's while the level is drawn, so that it veils models as it does walls. */
export class LevelFog {
  readonly #fog: FogExp2;
  #scene: Scene | undefined;

  private constructor(fog: FogExp2) {
    this.#fog = fog;
    fog.name = LEVEL_FOG;
  }

  /** The key is a density, and then perhaps red, green and blue. Undefined where there is no fog. */
  static of(world: BspEntity | undefined): LevelFog | undefined {
    const [density, ...channels] = (world?.fog ?? world?._fog ?? "").trim().split(/\s+/).map(Number);
    if (!(density > 0) || ![density, ...channels].every(Number.isFinite)) return undefined;
    const given = channels.length >= 3 ? channels.slice(0, 3) : [DEFAULT_GREY, DEFAULT_GREY, DEFAULT_GREY];
    const white = Math.max(...given) > 1 ? 255 : 1;
    const [red, green, blue] = given.map((channel) => MathUtils.clamp(channel / white, 0, 1));
    const color = new Color().setRGB(red, green, blue, SRGBColorSpace);
    return new LevelFog(new FogExp2(color, (density * UNITS_PER_METRE) / DENSITY_UNITS));
  }

  /** Gives the fog to a scene, unless that has one of its own. */
  fill(root: Object3D): void {
    const scene = root as Scene;
    if (scene.fog !== null) return;
    this.dispose();
    scene.fog = this.#fog;
    this.#scene = scene;
  }

  /** As `fill`, but only while `work` runs. */
  lend(scene: Scene, work: () => void): void {
    if (scene.fog !== null) return work();
    scene.fog = this.#fog;
    try {
      work();
    } finally {
      scene.fog = null;
    }
  }

  dispose(): void {
    if (this.#scene?.fog === this.#fog) this.#scene.fog = null;
    this.#scene = undefined;
  }
}
