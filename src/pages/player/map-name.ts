/** "maps/oa_dm1.bsp" is "oa_dm1". */
export function mapName(path: string): string {
  return path.replace(/^maps\//i, "").replace(/\.(bsp|glb|gltf)$/i, "");
}

/** A name as the files spell it: in lower case, with its accents composed. */
export function fold(name: string): string {
  return name.toLowerCase().normalize();
}
