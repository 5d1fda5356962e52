/** Where a map keeps a lightmap that is not inside it. */
export function externalLightmapPath(mapPath: string, index: number): string {
  return `${mapPath.replace(/\.bsp$/i, "")}/lm_${String(index).padStart(4, "0")}.tga`;
}
