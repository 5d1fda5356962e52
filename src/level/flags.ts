/** What fills a brush. Combine them with `|` into a trace's mask. All are signed 32-bit integers, as in the file. */
export const Contents = Object.freeze({
  solid: 0x1,
  lava: 0x8,
  slime: 0x10,
  water: 0x20,
  fog: 0x40,
  areaPortal: 0x8000,
  playerClip: 0x10000,
  monsterClip: 0x20000,
  teleporter: 0x40000,
  jumpPad: 0x80000,
  clusterPortal: 0x100000,
  doNotEnter: 0x200000,
  botClip: 0x400000,
  origin: 0x1000000,
  body: 0x2000000,
  corpse: 0x4000000,
  detail: 0x8000000,
  structural: 0x10000000,
  translucent: 0x20000000,
  trigger: 0x40000000,
  noDrop: 0x80000000 | 0,
});

/** What can be swum in. */
export const LIQUIDS = Contents.water | Contents.slime | Contents.lava;

/** What fills a space without blocking it. */
export const FLUIDS = LIQUIDS | Contents.fog;

/** What stops a player. */
export const BLOCKING = Contents.solid | Contents.playerClip;

/** What a surface is like, as bits of `surfaceFlags`. */
export const Surface = Object.freeze({
  noDamage: 0x1,
  slick: 0x2,
  sky: 0x4,
  ladder: 0x8,
  noImpact: 0x10,
  noMarks: 0x20,
  flesh: 0x40,
  noDraw: 0x80,
  hint: 0x100,
  skip: 0x200,
  noLightmap: 0x400,
  pointLight: 0x800,
  metalSteps: 0x1000,
  noSteps: 0x2000,
  nonSolid: 0x4000,
  lightFilter: 0x8000,
  alphaShadow: 0x10000,
  noDynamicLight: 0x20000,
  dust: 0x40000,
});
