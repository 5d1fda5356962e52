import { LIGHTMAP_SIDE } from "../../../quake3/formats/bsp-layout.js";
import type { Bsp, BspVertices, Triple } from "../../../quake3/formats/bsp.js";
import { Contents, Surface } from "../../../quake3/formats/flags.js";
import { OVERBRIGHT } from "../../../quake3/formats/overbright.js";
import { tessellatePatches } from "../../../quake3/formats/patches.js";
import { cross, dot, normalize, scale, subtract } from "../../../quake3/formats/triples.js";
import type { DecodedImage } from "../../../toolkit/graphics/decoded-image.js";

const WIDTH = 320;
const HEIGHT = 240;
const FOCAL_LENGTH = 210;
const SKY: readonly number[] = [132, 176, 228, 255];

interface Paint {
  texture: DecodedImage;
  lightmap: Uint8Array | undefined;
}

/** Draws the picture for the menu in software, since a browser may not be at hand. */
export function drawLevelShot(
  bsp: Bsp,
  textures: ReadonlyMap<string, DecodedImage>,
  camera: { eye: Triple; target: Triple },
): DecodedImage {
  const canvas = new Canvas(camera.eye, camera.target);
  const blurred = new Map([...textures].map(([name, image]) => [name, shrink(image)]));
  const patches = tessellatePatches(bsp);
  const isWater = (index: number) => Number((bsp.shaders[bsp.faces[index].shader].contents & Contents.water) !== 0);
  for (const index of [...bsp.faces.keys()].sort((a, b) => isWater(a) - isWater(b))) {
    const { shader, lightmap, firstVertex, firstIndex, indexCount } = bsp.faces[index];
    const texture = blurred.get(bsp.shaders[shader].name);
    if (!texture || bsp.shaders[shader].surfaceFlags & Surface.sky) continue;
    const { vertices, indices } = patches.get(index) ?? {
      vertices: bsp.vertices,
      indices: bsp.indices.slice(firstIndex, firstIndex + indexCount).map((corner) => corner + firstVertex),
    };
    for (let at = 0; at < indices.length; at += 3) {
      const corners: Triple = [indices[at], indices[at + 1], indices[at + 2]];
      canvas.drawTriangle(vertices, corners, { texture, lightmap: bsp.lightmaps[lightmap] });
    }
  }
  return { width: WIDTH, height: HEIGHT, pixels: new Uint8Array(canvas.pixels.buffer) };
}

class Canvas {
  readonly pixels = new Uint8ClampedArray(WIDTH * HEIGHT * 4).map((_, at) => SKY[at % 4]);

  /** One over the depth of what each pixel shows. */
  readonly #nearness = new Float32Array(WIDTH * HEIGHT);
  readonly #eye: Triple;
  readonly #axes: Triple[];

  constructor(eye: Triple, target: Triple) {
    const forward = normalize(subtract(target, eye));
    const right = normalize(cross(forward, [0, 0, 1]));
    this.#eye = eye;
    this.#axes = [scale(right, FOCAL_LENGTH), scale(cross(forward, right), FOCAL_LENGTH), forward];
  }

  /** Weighs the corners along each pixel's ray, so a triangle that reaches behind the eye needs no clipping. */
  drawTriangle(vertices: BspVertices, corners: Triple, paint: Paint): void {
    const [a, b, c] = corners.map((corner) => this.#toCamera(vertices.positions, corner));
    const volume = dot(a, cross(b, c));
    const isFacing = volume > 0;
    if (!isFacing) return;
    const [edgeA, edgeB, edgeC] = [cross(b, c), cross(c, a), cross(a, b)].map((edge) => scale(edge, 1 / volume));
    const [left, right] = pixelRange([a, b, c], 0, WIDTH);
    const [top, bottom] = pixelRange([a, b, c], 1, HEIGHT);
    const ray: Triple = [0, 0, 1];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        ray[0] = x + 0.5 - WIDTH / 2;
        ray[1] = y + 0.5 - HEIGHT / 2;
        const weightA = dot(edgeA, ray);
        const weightB = dot(edgeB, ray);
        const weightC = dot(edgeC, ray);
        const nearness = weightA + weightB + weightC;
        if (weightA < 0 || weightB < 0 || weightC < 0 || nearness <= this.#nearness[y * WIDTH + x]) continue;
        this.#nearness[y * WIDTH + x] = nearness;
        this.#shade(y * WIDTH + x, vertices, corners, scale([weightA, weightB, weightC], 1 / nearness), paint);
      }
    }
  }

  #shade(pixel: number, vertices: BspVertices, corners: Triple, weights: Triple, { texture, lightmap }: Paint): void {
    const texel = nearestTexel(vertices.textureCoords, corners, weights, texture.width) * 4;
    const lightTexel = nearestTexel(vertices.lightmapCoords, corners, weights, LIGHTMAP_SIDE) * 3;
    const alpha = texture.pixels[texel + 3] / 255;
    for (let channel = 0; channel < 3; channel++) {
      const light = lightmap ? Math.min(1, (lightmap[lightTexel + channel] * OVERBRIGHT) / 255) : 1;
      const behind = this.pixels[pixel * 4 + channel];
      this.pixels[pixel * 4 + channel] = behind + (texture.pixels[texel + channel] * light - behind) * alpha;
    }
  }

  #toCamera(positions: Float32Array, vertex: number): Triple {
    const offset = subtract([positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]], this.#eye);
    return this.#axes.map((axis) => dot(axis, offset)) as Triple;
  }
}

/** Averages blocks of texels. At this distance a texture's thin lines would show as speckles. */
function shrink({ width, height, pixels }: DecodedImage): DecodedImage {
  const block = 4;
  const sums = new Float32Array(pixels.length / block ** 2);
  for (let at = 0; at < pixels.length; at++) {
    const x = Math.floor((at >> 2) / block) % (width / block);
    const y = Math.floor((at >> 2) / width / block);
    sums[(y * (width / block) + x) * 4 + (at % 4)] += pixels[at] / block ** 2;
  }
  return { width: width / block, height: height / block, pixels: Uint8Array.from(sums) };
}

function pixelRange(corners: Triple[], axis: number, size: number): [number, number] {
  if (corners.some(([, , depth]) => depth <= 0)) return [0, size];
  const places = corners.map((corner) => corner[axis] / corner[2] + size / 2);
  return [Math.max(0, Math.floor(Math.min(...places))), Math.min(size, Math.ceil(Math.max(...places)))];
}

/** In a square image that repeats, whose side is a power of two. */
function nearestTexel(coords: Float32Array, corners: Triple, weights: Triple, side: number): number {
  let u = 0;
  let v = 0;
  for (let at = 0; at < 3; at++) {
    u += coords[corners[at] * 2] * weights[at];
    v += coords[corners[at] * 2 + 1] * weights[at];
  }
  return (Math.floor(v * side) & (side - 1)) * side + (Math.floor(u * side) & (side - 1));
}
