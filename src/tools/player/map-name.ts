/** "maps/oa_dm1.bsp" is "oa_dm1". */
export function mapName(path: string): string {
  return path.replace(/^maps\//i, "").replace(/\.bsp$/i, "");
}
