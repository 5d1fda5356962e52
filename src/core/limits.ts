const MEGABYTE = 2 ** 20;

/** Where Guff refuses input rather than hang or run out of memory. Each is well above what real files need. */
export const LIMITS = Object.freeze({
  /** One file, after unpacking. */
  fileBytes: 512 * MEGABYTE,
  /** A file that is read as text, which takes up to twice its bytes on the heap. */
  textBytes: 64 * MEGABYTE,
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
  /** Records of one kind that become objects, which take several times their bytes in the file. */
  bspRecords: 2_000_000,
  /** Beyond this a 32-bit float cannot tell one map unit from the next. */
  coordinate: 2 ** 24,
  /** Ranges may overlap, so a small file could otherwise ask for its contents to be visited without end. */
  bspReferences: 30_000_000,
  /** In all of a level's patches. */
  patchControlPoints: 500_000,
  /** External lightmaps are numbered with four digits. */
  externalLightmaps: 10_000,
  /** Faces may share vertices and indices in the file, so a small file can ask for any number of them. */
  drawnVertices: 8_000_000,
  drawnIndices: 48_000_000,
  /** In a glTF level: solid triangles with every copy counted, placed meshes, and metres from the origin. */
  sceneTriangles: 10_000_000,
  sceneCopies: 500_000,
  sceneExtent: 100_000,
  /** How long a server may stay silent. Slow downloads may take as long as they like. */
  stallSeconds: 30,
  /** Only against slips: the page reports a size that its browser cannot draw. */
  shotSide: 8192,
  /** Deliveries that one send, timer or tick handler may lead to. */
  deliveriesPerCause: 1_000_000,
  compositeDepth: 32,
  /** Components in one composite, at every depth. */
  compositeParts: 200_000,
  /** Edits that the editor can undo. */
  undoSteps: 1000,
  savedGraphBytes: 256 * MEGABYTE,
  /** Lists and structs inside one another, in a saved value. */
  savedValueDepth: 64,
  savedComponents: 2_000_000,
  /** Values in one file. Each takes many times its bytes in memory, so the file's size alone is no guard. */
  savedValues: 20_000_000,
  /** The parser holds every element at once, at several hundred bytes each. */
  savedXmlTags: 5_000_000,
  /** Pages that point to one another, or a long default, can make a small file give rows without end. */
  savedSqliteGrowth: 4,
  configBytes: MEGABYTE,
  configMemoryBytes: 64 * MEGABYTE,
  configSeconds: 3,
  /** Tables inside one another, and values in all, in what a config gives. */
  configDepth: 32,
  configValues: 100_000,
  modelVertices: 8_000_000,
  /** Meshes, nodes, materials, frames or tags in one model. */
  modelParts: 100_000,
  /** Corners of one face of an OBJ, and the libraries that it names, each of which may cost a request. */
  faceCorners: 4096,
  materialLibraries: 64,
  /** The images that one level takes from inside its props. */
  propImageBytes: 256 * MEGABYTE,
  /** Prefabs inside one another. */
  externalMapDepth: 16,
  /** A sound that is decoded whole. */
  soundSeconds: 900,
  /** Characters in one piece of text. */
  textLength: 100_000,
  /** How far from the origin a `.map` may reach, in map units. */
  mapExtent: 131_072,
  mapBrushes: 500_000,
  brushSides: 1024,
  /** What a map's light entities become, with the copies that `_surface` and `_deviance` make. */
  lamps: 200_000,
  /** Each light with a name is one, and so are all the unnamed ones of one flicker. */
  switchedLights: 1024,
  wadsPerMap: 256,
  wadEntries: 100_000,
  /** In all the textures that one map takes from WADs. */
  wadPixels: 8192 * 8192,
  /** Real files have under ten, and each may cost a request. */
  wavChunks: 256,
  /** three.js walks a hierarchy by recursion. */
  modelDepth: 256,
  /** A level that would have more gets coarser light. */
  lightmapTexels: 4_000_000,
  draftTexels: 500_000,
  stateDepth: 32,
  /** State changes in a row, each asked for by the one before, with no frame or tick between. */
  chainedTransitions: 1000,
  /** One packet from a client. */
  packetBytes: 4096,
  /** A client may send twice the tick rate for good, and this many seconds' worth at once, as after a stall. */
  inputBurstSeconds: 10,
  /** A game's own messages from one client: for good, and at once. */
  messagesPerSecond: 10,
  messageBurst: 30,
  /** Actions that are down in one input, and characters in the name of each. */
  inputActions: 24,
  actionLength: 48,
  /** Radians in one tick. */
  inputTurn: 10_000,
  playerNameLength: 24,
  /** How far into the past a shot is traced, in seconds. */
  rewindSeconds: 0.6,
  /** How long a client may hold a seat while it loads a level. */
  joinSeconds: 300,
});
