import { LIGHTMAP_SIDE, RECORD_BYTES } from "../../formats/bsp-layout.js";
import type { Bsp, BspFace, Triple } from "../../formats/bsp.js";
import { packCharts, type Chart } from "./charts.js";
import type { Lighting } from "./lighting.js";
import type { Surface } from "./surfaces.js";

/** Writes the colour at `from` as three bytes. One that is too bright keeps its hue. */
export function storeColor(
  bytes: Uint8Array,
  at: number,
  colors: ArrayLike<number>,
  from: number,
  least: Triple,
): void {
  const fit = 255 / Math.max(255, colors[from], colors[from + 1], colors[from + 2]);
  for (let channel = 0; channel < 3; channel++) {
    bytes[at + channel] = Math.round(Math.min(255, Math.max(0, least[channel], colors[from + channel] * fit)));
  }
}

/** Turns the samples' colours into lightmaps and vertex colours. */
export function storeLight(
  bsp: Bsp,
  surfaces: readonly Surface[],
  colors: Float32Array,
  { least }: Lighting,
): Pick<Bsp, "faces" | "vertices" | "lightmaps"> {
  const pages = packCharts(surfaces.flatMap(({ chart }) => chart ?? []));
  const lightmaps = Array.from({ length: pages }, () => new Uint8Array(RECORD_BYTES.lightmaps));
  const lightmapCoords = bsp.vertices.lightmapCoords.slice();
  const vertexColors = bsp.vertices.colors.slice();

  const faces = surfaces.map(({ face, chart, firstSample }): BspFace => {
    const own = least.byMaterial[face.shader];
    const leastVertex = own ? brighterOf(own, least.vertex) : least.vertex;
    const leastTexel = own ? brighterOf(own, least.lightmap) : least.lightmap;
    for (let vertex = 0; vertex < face.vertexCount; vertex++) {
      const at = face.firstVertex + vertex;
      const sample = firstSample + (chart ? nearestTexel(chart, vertex) : vertex);
      storeColor(vertexColors, at * 4, colors, sample * 3, leastVertex);
      if (!chart) continue;
      lightmapCoords[at * 2] = (chart.x + chart.coords[vertex * 2] + 0.5) / LIGHTMAP_SIDE;
      lightmapCoords[at * 2 + 1] = (chart.y + chart.coords[vertex * 2 + 1] + 0.5) / LIGHTMAP_SIDE;
    }
    if (!chart) return face;
    const { page, x, y, width, height } = chart;
    for (let row = 0, sample = firstSample; row < height; row++) {
      for (let column = 0; column < width; column++, sample++) {
        storeColor(lightmaps[page], ((y + row) * LIGHTMAP_SIDE + x + column) * 3, colors, sample * 3, leastTexel);
      }
    }
    return { ...face, lightmap: page, lightmapRect: [x, y, width, height] };
  });
  return { faces, lightmaps, vertices: { ...bsp.vertices, lightmapCoords, colors: vertexColors } };
}

function brighterOf(first: Triple, second: Triple): Triple {
  return first.map((channel, index) => Math.max(channel, second[index])) as Triple;
}

export function nearestTexel({ coords, width }: Chart, vertex: number): number {
  return Math.round(coords[vertex * 2 + 1]) * width + Math.round(coords[vertex * 2]);
}
