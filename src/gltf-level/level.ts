/**
 * A glTF scene as a level.
 *
 * `readScene` walks the objects, and reads the `Marks` in their names and custom properties. `findSolids` decodes the
 * meshes that collide, through `Accessors`, for a `TriangleLevel`. `findEntities` gives the objects that have a class the
 * keys that a map would, and `readLighting` finds the sky and the lamps. None of that reads an image: `view/` does.
 */
import { Color, MathUtils, Vector3 } from "three";
import { GuffError, type Warning } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { Contents } from "../level/flags.js";
import type { LevelKind, LightSample } from "../level/level.js";
import { TraceResult } from "../level/trace-result.js";
import { buildModel } from "../level/triangles/build-model.js";
import { emptySample, TriangleLevel, type TriangleLevelData } from "../level/triangles/triangle-level.js";
import { TriangleModel } from "../level/triangles/triangle-model.js";
import { readGltf } from "../toolkit/models/formats/gltf.js";
import { explainFaults } from "../toolkit/models/formats/refusals.js";
import { Accessors, pathBeside } from "./accessors.js";
import { findEntities } from "./entities.js";
import { type Lamp, type Lighting, readLighting } from "./lighting.js";
import type { SceneJson } from "./scene-json.js";
import { type GltfScene, readScene } from "./scene.js";
import { findSolids } from "./solids.js";

/** The extensions that a file may insist on. */
const UNDERSTOOD =
  /^(KHR_(materials|texture)_\w+|KHR_(draco_mesh_compression|mesh_quantization|lights_punctual)|(EXT|KHR)_meshopt_compression|EXT_(texture_webp|mesh_gpu_instancing|materials_bump)|MOZ_lightmap)$/;
/** In metres. A lamp is no brighter than it is this far away. */
const NEAREST_LAMP = 0.5;

export function readGltfLevel({ path, bytes, files }: Parameters<LevelKind["read"]>[0]): Promise<GltfLevel> {
  return explainFaults(path, async () => {
    const { json, binary } = readGltf(bytes, path, LIMITS.drawnIndices);
    const unknown = json.extensionsRequired?.find((name) => !UNDERSTOOD.test(name));
    if (unknown) throw new GuffError("unsupported-model", `${path} needs ${unknown}; export it without.`);
    const file = { path, json: json as SceneJson, binary };
    const accessors = new Accessors(file, files);
    await accessors.open();

    const warnings: Warning[] = [];
    const scene = await readScene(file, accessors, warnings);
    const models = (await findSolids(scene, accessors, warnings)).map(buildModel);
    if (models.every(({ indices }) => indices.length === 0)) {
      const advice = "Only meshes that are exported, and are not animated, are solid.";
      warnings.push({ code: "nothing-solid", message: `${path} has nothing to stand on. ${advice}` });
    }
    const entities = findEntities(scene, new TriangleModel(models[0]));
    return new GltfLevel({ path, entities, models }, scene, accessors.sideFiles, warnings);
  });
}

const toLight = new Vector3();
const share = new Color();
const hit = new TraceResult();

/** A loaded glTF scene: what is solid, what stands in it, and how it is lit. It never changes and needs no screen. */
export class GltfLevel extends TriangleLevel {
  readonly scene: GltfScene;
  readonly lighting: Lighting;
  readonly sideFiles: ReadonlyMap<string, Uint8Array>;
  readonly warnings: readonly Warning[];

  constructor(
    data: TriangleLevelData,
    scene: GltfScene,
    sideFiles: ReadonlyMap<string, Uint8Array>,
    warnings: Warning[],
  ) {
    super(data);
    this.scene = scene;
    this.sideFiles = sideFiles;
    this.lighting = readLighting(scene, this.bounds, warnings);
    this.warnings = warnings;
  }

  /** The buffers, images, sky and lightmaps that it names, whether or not they are there. */
  get usedFiles(): string[] {
    const { json, parts } = this.scene;
    const uris = [...(json.images ?? []).map(({ uri }) => uri), ...parts.map(({ marks }) => marks.lightmap)];
    const images = uris.flatMap((uri) => (uri && !/^(data:|emission$)/i.test(uri) ? pathBeside(this.path, uri) : []));
    return [...new Set([...this.sideFiles.keys(), ...images, ...[this.lighting.skyImage ?? []].flat()])];
  }

  /** `strengthOf` gives the factor on each lamp. */
  override lightAt(point: Vector3, result = emptySample(), strengthOf?: (lamp: Lamp) => number): LightSample {
    const { sun, lamps, shadeAbove, shadeBelow, shadows } = this.lighting;
    const { ambient, directed, direction } = result;
    ambient.lerpColors(shadeAbove, shadeBelow, 0.3);
    for (const lamp of lamps) {
      const strength = (strengthOf?.(lamp) ?? 1) * falloff(lamp, point);
      // A thing in the air is lit on one side of two.
      ambient.add(share.copy(lamp.color).multiplyScalar(strength / (2 * Math.PI)));
    }
    const beyond = toLight.copy(point).addScaledVector(direction.copy(sun.direction), LIMITS.sceneExtent);
    const isShaded = shadows && this.traceRay(point, beyond, Contents.solid, hit).fraction < 1;
    const strength = isShaded ? 0 : ((sun.lamp && strengthOf?.(sun.lamp)) ?? 1);
    directed.copy(sun.color).multiplyScalar(strength / Math.PI);
    return result;
  }
}

function falloff({ type, position, direction, range, innerCone, outerCone }: Lamp, point: Vector3): number {
  if (type === "directional") return 1;
  const distance = Math.max(NEAREST_LAMP, toLight.subVectors(position, point).length());
  if (range > 0 && distance > range) return 0;
  const cosine = -toLight.normalize().dot(direction);
  const cone = type === "spot" ? MathUtils.smoothstep(cosine, Math.cos(outerCone), Math.cos(innerCone)) : 1;
  return cone / (distance * distance);
}
