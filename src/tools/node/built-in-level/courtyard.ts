import type { Triple } from "../../../quake3/formats/bsp.js";
import { Contents, Surface } from "../../../quake3/formats/flags.js";
import type { BrushPlan, LevelPlan, PatchPlan } from "./assemble.js";
import { TEXTURES } from "./textures.js";

const HALF = 512;
const THICKNESS = 16;
const FLOOR_BOTTOM = -112;
const WALL_TOP = 224;
const SKY_TOP = 512;
const TERRACE = { front: 256, top: 96 };
const POOL = { west: -176, east: 176, south: -272, north: -16, bottom: -96, surface: -10 };
const STEP = { rise: 16, tread: 32 };

/** A walled yard, with a pool in the middle and a terrace that stairs, a ramp and a curved bank lead up to. */
export function courtyardPlan(): LevelPlan {
  const pillars = [-128, 128].map((x) => pillar(x, 400));
  const lintel = block([-184, 360, 256], [184, 440, 288]);
  const terrace = block([-HALF, TERRACE.front, 0], [HALF, HALF, TERRACE.top], TEXTURES.paving);
  return {
    brushes: [...enclosure(), ...ground(), terrace, ...stairs(), ramp(), lintel, ...pillars.map(({ core }) => core)],
    patches: [bank(), ...pillars.map(({ skin }) => skin)],
    entities: [
      { classname: "worldspawn", message: "The Courtyard" },
      { classname: "info_player_deathmatch", origin: "-96 -440 32", angle: "82" },
      { classname: "info_player_deathmatch", origin: "0 400 128", angle: "270" },
    ],
  };
}

function block(min: Triple, max: Triple, top: string = TEXTURES.stone): BrushPlan {
  return { min, max, texture: (normal) => (normal[2] > 0 ? top : TEXTURES.stone) };
}

function enclosure(): BrushPlan[] {
  const sky = Surface.sky | Surface.noImpact | Surface.noLightmap;
  const ring = (bottom: number, top: number, texture: string, surfaceFlags: number) =>
    [0, 1].flatMap((axis) =>
      [-1, 1].map((side): BrushPlan => {
        const near = side > 0 ? HALF : -HALF - THICKNESS;
        return {
          min: [-HALF, -HALF, bottom].with(axis, near) as Triple,
          max: [HALF, HALF, top].with(axis, near + THICKNESS) as Triple,
          texture: (normal) => (normal[axis] === -side ? texture : undefined),
          surfaceFlags,
        };
      }),
    );
  const lid: BrushPlan = {
    min: [-HALF, -HALF, SKY_TOP],
    max: [HALF, HALF, SKY_TOP + THICKNESS],
    texture: (normal) => (normal[2] < 0 ? TEXTURES.sky : undefined),
    surfaceFlags: sky,
  };
  return [...ring(0, WALL_TOP, TEXTURES.brick, 0), ...ring(WALL_TOP, SKY_TOP, TEXTURES.sky, sky), lid];
}

function ground(): BrushPlan[] {
  const { west, east, south, north, bottom, surface } = POOL;
  // Eight slabs that meet corner to corner: one that ended along another's edge would leave specks in the seam.
  const xs = [-HALF, west, east, HALF];
  const ys = [-HALF, south, north, HALF];
  const slab = (column: number, row: number): BrushPlan => ({
    min: [xs[column], ys[row], FLOOR_BOTTOM],
    max: [xs[column + 1], ys[row + 1], 0],
    texture([x, y, z]) {
      if (z > 0) return TEXTURES.paving;
      const facesPool = x === 1 - column && y === 1 - row;
      return facesPool ? TEXTURES.tiles : undefined;
    },
  });
  const slabs = [0, 1, 2].flatMap((row) => (row === 1 ? [0, 2] : [0, 1, 2]).map((column) => slab(column, row)));
  const steps = [1, 2, 3, 4, 5].map((step): BrushPlan => {
    const x = west + step * 24;
    return { min: [x - 24, south, bottom], max: [x, north, -step * STEP.rise], texture: TEXTURES.tiles };
  });
  const water: BrushPlan = {
    min: [west, south, bottom],
    max: [east, north, surface],
    texture: (normal) => (normal[2] > 0 ? TEXTURES.water : undefined),
    contents: Contents.water,
    surfaceFlags: Surface.noLightmap | Surface.nonSolid,
  };
  return [
    ...slabs,
    { min: [west, south, FLOOR_BOTTOM], max: [east, north, bottom], texture: TEXTURES.tiles },
    ...steps,
    water,
  ];
}

function stairs(): BrushPlan[] {
  return Array.from({ length: TERRACE.top / STEP.rise }, (_, fromTop) => {
    const back = TERRACE.front - fromTop * STEP.tread;
    return block([-416, back - STEP.tread, 0], [-224, back, TERRACE.top - fromTop * STEP.rise]);
  });
}

function ramp(): BrushPlan {
  const points = [224, 416].flatMap((x): Triple[] => [
    [x, 0, 0],
    [x, TERRACE.front, 0],
    [x, TERRACE.front, TERRACE.top],
  ]);
  return { points, texture: TEXTURES.stone };
}

/** Its open ends are hidden by the stairs and the ramp. */
function bank(): PatchPlan {
  const row = (y: number, z: number) => [-224, 0, 224].map((x): Triple => [x, y, z]);
  return { rows: [row(112, 0), row(TERRACE.front, 0), row(TERRACE.front, TERRACE.top)], texture: TEXTURES.brick };
}

/** A round skin, and a hidden brush inside it that casts its shadow. */
function pillar(x: number, y: number): { skin: PatchPlan; core: BrushPlan } {
  const radius = 28;
  const east = [1, 1, 0, -1, -1, -1, 0, 1, 1];
  const north = [0, 1, 1, 1, 0, -1, -1, -1, 0];
  const ring = (z: number) => east.map((_, at): Triple => [x + east[at] * radius, y + north[at] * radius, z]);
  const inner = 18;
  return {
    skin: { rows: [TERRACE.top, 176, 256].map(ring), texture: TEXTURES.stone },
    core: {
      min: [x - inner, y - inner, TERRACE.top],
      max: [x + inner, y + inner, 256],
      texture: TEXTURES.stone,
      surfaceFlags: Surface.noDraw,
    },
  };
}
