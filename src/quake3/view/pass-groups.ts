import type { BufferGeometry, GeometryGroup } from "three";

// Faces that take several passes have a group for each. Those follow one another, and start at the same index.

export function firstPasses({ groups }: BufferGeometry): GeometryGroup[] {
  return groups.filter((group, index) => group.start !== groups[index - 1]?.start);
}

/** For each material, that of the first pass over the same faces. */
export function findBatches({ groups }: BufferGeometry, materialCount: number): number[] {
  const batches = Array.from({ length: materialCount }, (_, material) => material);
  groups.forEach(({ start, materialIndex = 0 }, index) => {
    if (start === groups[index - 1]?.start) batches[materialIndex] = batches[materialIndex - 1];
  });
  return batches;
}

/** Hides the later passes for a while, so that a ray hits each face once. */
export function withFirstPasses(geometry: BufferGeometry, action: () => void): void {
  const { groups } = geometry;
  geometry.groups = firstPasses(geometry);
  try {
    action();
  } finally {
    geometry.groups = groups;
  }
}
