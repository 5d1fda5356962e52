import { Random } from "../../src/core/random.js";
import type { Triple } from "../../src/quake3/formats/bsp.js";
import { type Box, type MapPlan, mapText } from "./compile.js";
import { patchText } from "./face-checks.js";
import { room } from "./levels.js";

const SCRIPT = `
textures/test/sky { surfaceparm sky
  q3map_sun 1 0.9 0.8 80 30 50
  q3map_skylight 60 4 }
textures/test/glow { q3map_surfacelight 300
  { map $lightmap } }
textures/test/grate { surfaceparm alphashadow
  surfaceparm trans
  { map textures/test/grate.tga
    alphaFunc GE128 } }
textures/test/fog { surfaceparm fog
  surfaceparm nonsolid
  surfaceparm trans
  fogparms ( 1 1 1 ) 500 }
textures/test/water { surfaceparm water
  surfaceparm trans
  cull none
  { map $whiteimage } }`;
const SPECIAL = ["test/sky", "test/glow", "test/grate", "test/fog", "test/water", "test/other", "common/caulk"];
const TEXTURES = [...Array.from({ length: 8 }, () => "test/wall"), ...SPECIAL, "common/areaportal"];
/** What the script of one texture may ask of its faces. */
const DIRECTIVES = ["", "cull none", "tessSize 32", "polygonOffset", "surfaceparm nodraw", "surfaceparm trans"];

/** Two pixels side by side, with these alphas. */
function grate(left: number, right: number): Uint8Array {
  return Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, 8, 9, 9, 9, left, 9, 9, 9, right);
}

export interface Save {
  edit: string;
  text: string;
  files: Record<string, string | Uint8Array>;
}

/** A hall full of clutter, and then each save of it after one more edit of any kind. */
export function* randomSaves(seed: number, count: number): Generator<Save> {
  const random = new Random(seed);
  // On a coarse grid, so that faces often meet, coincide, and tie for a ray.
  const place = (): Triple => [random.integer(-15, 11) * 24, random.integer(-15, 11) * 24, random.integer(0, 4) * 24];
  const box = (min = place()): Box => {
    const max = min.map((low) => low + random.integer(1, 4) * 24) as Triple;
    return { min, max, texture: random.pick(TEXTURES), detail: random.chance(0.4) };
  };
  const lamp = () => {
    const origin = place().with(2, 180).join(" ");
    return { classname: "light", origin, light: `${random.integer(20, 200)}`, spawnflags: random.pick(["0", "1"]) };
  };
  const shell: Box[] = room([-384, -384, 0], [384, 384, 240]).map(({ min, max }) => ({ min, max }));
  if (seed % 2 === 0) shell[5].texture = "test/sky";
  const clutter: MapPlan["brushes"] = Array.from({ length: 48 }, () => box());
  const lamps = Array.from({ length: 4 }, lamp);
  const world: Record<string, string> = {};
  let door = box();
  let directive = "";
  let holes = grate(0, 255);
  const any = (list: readonly unknown[]): number => random.integer(0, Math.max(0, list.length - 1));

  const edits: Record<string, () => unknown> = {
    "add a brush": () => clutter.splice(any(clutter), 0, box()),
    "add a ramp": () => clutter.push(rampText(place(), random.integer(30, 90))),
    "add a patch": () => clutter.push(archText(place())),
    "remove a solid": () => clutter.splice(any(clutter), 1),
    "move a brush": () => (clutter[any(clutter)] = box()),
    "swap two solids": () => clutter.push(...clutter.splice(any(clutter), 1)),
    "copy a brush in place, with another texture": () => {
      const original = random.pick(clutter);
      if (typeof original !== "string") clutter.push({ ...original, texture: random.pick(TEXTURES) });
    },
    "change a brush's texture and kind": () => {
      const brush = random.pick(clutter);
      if (typeof brush !== "string") Object.assign(brush, { texture: random.pick(TEXTURES), detail: !brush.detail });
    },
    "open or close a leak": () => (shell[0].detail = !shell[0].detail),
    "raise the ceiling's top": () => (shell[5].max = shell[5].max.with(2, shell[5].max[2] + 128) as Triple),
    "move a door": () => (door = box()),
    "move a lamp": () => (lamps[any(lamps)] = lamp()),
    "add a lamp": () => lamps.splice(any(lamps), 0, lamp()),
    "remove a lamp": () => lamps.splice(any(lamps), 1),
    "change the ambient light": () => (world._ambient = `${random.integer(0, 9)}`),
    "change the sun": () => (world._sunlight = `${random.integer(0, 90)}`),
    "switch bounces": () => (world._bounce = world._bounce === "1" ? "0" : "1"),
    "repaint the grate": () => (holes = holes.at(-1) === 0 ? grate(0, 255) : grate(255, 0)),
    "edit a script": () => (directive = random.pick(DIRECTIVES)),
    "change nothing": () => {},
  };
  for (let save = 0; save <= count; save++) {
    const edit = save === 0 ? "none" : random.pick(Object.keys(edits));
    edits[edit]?.();
    const entities = [
      { classname: "info_player_start", origin: "370 370 200" },
      { classname: "func_door", brushes: [door] },
      ...lamps,
    ];
    const text = mapText({ brushes: [...shell, ...clutter], world, entities });
    const script = `${SCRIPT}\ntextures/test/other {\n${directive}\n{ map $lightmap } }`;
    yield { edit, text, files: { "scripts/test.shader": script, "textures/test/grate.tga": holes } };
  }
}

function rampText([x, y, z]: Triple, height: number): string {
  const box = mapText({ brushes: [{ min: [x, y, z], max: [x + 72, y + 48, z + 96] }] });
  const sides = box.split("\n").filter((line) => line.startsWith("("));
  const slope = `( ${x} ${y + 48} ${z} ) ( ${x + 72} ${y + 48} ${z + height} ) ( ${x} ${y} ${z} ) test/wall 0 0 0 1 1 0 0 0`;
  return `{\n${[...sides, slope].join("\n")}\n}\n`;
}

function archText([x, y, z]: Triple): string {
  const row = (across: number): Triple[] => [0, 1, 2].map((at) => [x + at * 48, y + across, z + 8 + (at % 2) * 80]);
  return patchText([row(0), row(24), row(48)]);
}
