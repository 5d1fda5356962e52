const MEGABYTE = 2 ** 20;

/** Where Guff refuses input rather than hang or run out of memory. Each is well above what real files need. */
export const LIMITS = Object.freeze({
  /** One file, after unpacking. */
  fileBytes: 512 * MEGABYTE,
  filesPerSource: 500_000,
  folderDepth: 64,
  imageSide: 16_384,
  imagePixels: 8192 * 8192,
  /** Control points along one side of a Bézier patch. */
  patchSide: 129,
  /** Vertices that all of a level's patches may become. */
  patchVertices: 4_000_000,
  bspTreeDepth: 1024,
  entities: 200_000,
  stateDepth: 32,
  /** State changes in a row, each asked for by the one before, with no frame or tick between. */
  chainedTransitions: 1000,
});
