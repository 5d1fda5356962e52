// Bakes a glTF level's light. `read-pieces` picks what stands still, and `unwrap` lays that out in one image. `texels`
// finds what each texel shows, `light-atlas` traces the light that falls there, and `write-lit` makes the lit copy.
import { readFile, realpath } from "node:fs/promises";
import { encode } from "fast-png";
import { Color, SRGBColorSpace } from "three";
import { GuffError, type Warning } from "../../../core/errors.js";
import type { Lamp as SceneLamp, Lighting as SceneLighting } from "../../../gltf-level/lighting.js";
import { UNIT, UNITS_PER_METRE } from "../../../level/map-units.js";
import { WHITE } from "../../../quake3/compiler/light/conventions.js";
import { createLamp, type Lamp, type Sun } from "../../../quake3/compiler/light/lamps.js";
import type { Lighting } from "../../../quake3/compiler/light/lighting.js";
import type { Triple } from "../../../quake3/formats/bsp.js";
import type { FileSource } from "../../../toolkit/files/types.js";
import { splitGltf } from "../../../toolkit/models/formats/gltf.js";
import { type CompileOptions, taskRunner, usualThreads } from "../../compile.js";
import { levelPathInGame } from "../../game-folder.js";
import { openFiles } from "../../open-files.js";
import { WorkerPool } from "../../worker-pool.js";
import { opaqueExtensionOf, readGltfFile } from "../gltf-file.js";
import { readLevelFiles } from "../level-files.js";
import { lightAtlas } from "./light-atlas.js";
import type { Atlas } from "./piece.js";
import { readPieces, TO_MAP } from "./read-pieces.js";
import { unwrap } from "./unwrap.js";
import { LIT_MARK, writeLit } from "./write-lit.js";

export interface LightGltfOptions extends Omit<CompileOptions, "assets"> {
  /** Where else its images may be. */
  readonly assets?: readonly FileSource[];
  /** A texel's side, in metres. Without it, a large level gets larger texels than the usual. */
  readonly texel?: number;
}

const USUAL_TEXEL = 0.125;
const DRAFT_COARSENESS = 3;
const USUAL_MOST_TEXELS = 1_000_000;
const MOST_TEXELS = 4_000_000;
/** The light that the image's white stands for: sun and sky together, with room for a lamp. */
const INTENSITY = 2;
/** In metres. Nothing next to a lamp is endlessly bright. */
const LAMP_RADIUS = 0.1;
/** The faintest light that a full build follows. */
const FAINTEST_LIGHT = 0.1;

/** Gives a .glb that is the level with a lightmap. It writes nothing. */
export async function lightGltf(
  source: string,
  options: LightGltfOptions = {},
): Promise<{ bytes: Uint8Array; warnings: Warning[] }> {
  const { assets = [], draft = false, threads = usualThreads(), texel, signal, onProgress } = options;
  const path = levelPathInGame(source);
  const { level, files: own, warnings: found } = await readLevelFiles(source, { path, assets });
  const warnings = [...found];
  using files = await openFiles([...assets, own]);
  const file = await readGltfFile(files, path);
  const extension = opaqueExtensionOf(file);
  if (extension) {
    const advice = "Export it without that; guff build compresses the lit copy.";
    throw new GuffError("cannot-light", `${source} uses ${extension}, so its meshes cannot be lit. ${advice}`);
  }
  const { lit, casters } = await readPieces(level, file, files);
  if (lit.length === 0) {
    const cause = "Each mesh moves, is see-through or has a lightmap already.";
    throw new GuffError("cannot-light", `${source} has nothing to light. ${cause}`);
  }

  onProgress?.(0, "Unwrapping");
  const coarseness = draft ? DRAFT_COARSENESS : 1;
  const step = (texel ?? USUAL_TEXEL * coarseness) * UNITS_PER_METRE;
  const mostTexels = (texel === undefined ? USUAL_MOST_TEXELS : MOST_TEXELS) / coarseness ** 2;
  const atlas = await unwrap(
    lit.map(({ piece }) => piece),
    { step, mostTexels, path: source },
  );
  if (atlas.step > step) {
    const message = `${source}: There is so much surface to light that a texel is ${(atlas.step * UNIT).toPrecision(2)} m wide.`;
    warnings.push({ code: "coarse-lightmaps", message });
  }

  const pool = threads > 1 ? new WorkerPool(threads, signal).start() : undefined;
  const job = { draft, run: taskRunner(pool, { onProgress, signal }) };
  const light = await lightAtlas(atlas, casters, lightingOf(level.lighting), job).finally(() => pool?.close());
  const lightmap = { atlas, places: lit, png: encodeLight(atlas, light), intensity: INTENSITY };
  return { bytes: await writeLit(file, files, lightmap), warnings };
}

/** Refuses to let a lit copy take the place of any file but an earlier one. */
export async function checkReplaceable(out: string, source: string): Promise<void> {
  const existing = await readFile(out).catch(() => undefined);
  if (!existing) return;
  const isSource = (await realpath(out)) === (await realpath(source).catch(() => undefined));
  if (!isSource && isLitCopy(existing)) return;
  const what = isSource ? "the level itself" : "not a copy that guff compile wrote";
  throw new GuffError("write-failed", `Cannot write ${out}: it is ${what}. Choose another name with --out.`);
}

function isLitCopy(bytes: Uint8Array): boolean {
  try {
    const asset: { version?: string; extras?: object } | undefined = splitGltf(bytes, "").json.asset;
    return LIT_MARK in (asset?.extras ?? {});
  } catch {
    return false;
  }
}

/** A lamp with a name can be switched, and so shines as the game runs. */
function lightingOf({ sun, lamps, shadeAbove, shadeBelow }: SceneLighting): Lighting {
  const fixed = lamps.filter(({ name }) => name === "");
  const distant = fixed.filter(({ type }) => type === "directional");
  const suns = [
    ...(sun.lamp?.name ? [] : [sun]),
    ...distant.map(({ direction, color }) => ({ direction: direction.clone().negate(), color })),
  ];
  const black: Triple = [0, 0, 0];
  return {
    lamps: fixed.filter(({ type }) => type !== "directional").map(lampOf),
    suns: suns.map(({ direction, color }): Sun => ({
      direction: direction.clone().transformDirection(TO_MAP).toArray(),
      light: tripleOf(color, WHITE / Math.PI),
      spread: 0,
      slant: 1,
    })),
    sky: tripleOf(shadeAbove, WHITE),
    lowerSky: tripleOf(shadeBelow, WHITE),
    gridLamps: [],
    switches: [],
    ambient: black,
    least: { lightmap: black, vertex: black, grid: black, byMaterial: [] },
    bounce: { asked: 0, scale: 1, tint: 1 },
    occlusion: false,
  };
}

function lampOf({ type, position, direction, color, range, innerCone, outerCone }: SceneLamp): Lamp {
  const strength = Math.max(color.r, color.g, color.b);
  const power = (strength * WHITE * UNITS_PER_METRE ** 2) / Math.PI;
  const cone = {
    direction: direction.clone().transformDirection(TO_MAP).toArray(),
    outerCone: Math.cos(outerCone),
    // A cone with a sharp rim would divide by zero.
    innerCone: Math.max(Math.cos(innerCone), Math.cos(outerCone) + 1e-4),
  };
  return createLamp({
    falloff: "square",
    position: position.clone().applyMatrix4(TO_MAP).toArray(),
    color: tripleOf(color, 1 / (strength || 1)),
    power,
    softness: (LAMP_RADIUS * UNITS_PER_METRE) ** 2,
    // The lighter ends a lamp's light where it has fallen to this many times the faintest that it follows.
    share: range > 0 ? Math.max(1, power / (range * UNITS_PER_METRE) ** 2 / FAINTEST_LIGHT) : 1,
    ...(type === "spot" && cone),
  });
}

function tripleOf({ r, g, b }: Color, factor: number): Triple {
  return [r * factor, g * factor, b * factor];
}

/** As sRGB, which spends its steps on the dark. Light that is too bright keeps its hue. */
function encodeLight({ width, height }: Atlas, light: Float32Array): Uint8Array {
  const data = new Uint8ClampedArray(light.length);
  const color = new Color();
  for (let at = 0; at < light.length; at += 3) {
    color.fromArray(light, at);
    color.multiplyScalar(1 / Math.max(INTENSITY, color.r, color.g, color.b)).getRGB(color, SRGBColorSpace);
    color.multiplyScalar(255).toArray(data, at);
  }
  return encode({ width, height, data, channels: 3 });
}
