import { Contents, Surface } from "../../../level/flags.js";
import type { MapFace } from "../../formats/map/map-file.js";
import type { ShaderScript } from "../../formats/shader-script.js";

/** What a `surfaceparm` adds. `hollow` takes the solid contents away. */
interface Effect {
  contents?: number;
  flags?: number;
  hollow?: true;
}

const EFFECTS: ReadonlyMap<string, Effect> = new Map<string, Effect>([
  ["water", { contents: Contents.water, hollow: true }],
  ["slime", { contents: Contents.slime, hollow: true }],
  ["lava", { contents: Contents.lava, hollow: true }],
  ["fog", { contents: Contents.fog, hollow: true }],
  ["playerclip", { contents: Contents.playerClip, hollow: true }],
  ["monsterclip", { contents: Contents.monsterClip, hollow: true }],
  ["botclip", { contents: Contents.botClip, hollow: true }],
  ["nodrop", { contents: Contents.noDrop, hollow: true }],
  ["origin", { contents: Contents.origin, hollow: true }],
  ["areaportal", { contents: Contents.areaPortal, hollow: true }],
  ["clusterportal", { contents: Contents.clusterPortal, hollow: true }],
  ["donotenter", { contents: Contents.doNotEnter, hollow: true }],
  ["trigger", { contents: Contents.trigger, hollow: true }],
  ["nonsolid", { flags: Surface.nonSolid, hollow: true }],
  ["trans", { contents: Contents.translucent }],
  ["detail", { contents: Contents.detail }],
  ["structural", { contents: Contents.structural }],
  ["nodamage", { flags: Surface.noDamage }],
  ["slick", { flags: Surface.slick }],
  ["sky", { flags: Surface.sky }],
  ["ladder", { flags: Surface.ladder }],
  ["noimpact", { flags: Surface.noImpact }],
  ["nomarks", { flags: Surface.noMarks }],
  ["flesh", { flags: Surface.flesh }],
  ["nodraw", { flags: Surface.noDraw }],
  ["hint", { flags: Surface.hint }],
  ["skip", { flags: Surface.skip }],
  ["nolightmap", { flags: Surface.noLightmap }],
  ["pointlight", { flags: Surface.pointLight | Surface.noLightmap }],
  ["metalsteps", { flags: Surface.metalSteps }],
  ["nosteps", { flags: Surface.noSteps }],
  ["lightfilter", { flags: Surface.lightFilter }],
  ["alphashadow", { flags: Surface.alphaShadow }],
  ["nodlight", { flags: Surface.noDynamicLight }],
  ["dust", { flags: Surface.dust }],
]);

const HIDDEN = "nodraw nolightmap nomarks";
const MARKER = `${HIDDEN} nonsolid trans`;
const LIQUID = "nonsolid trans nomarks";

/** Each tool texture, as the script that it would have. */
const TOOLS: ReadonlyMap<string, string> = new Map([
  ["caulk", HIDDEN],
  ["null", HIDDEN],
  ["nodraw", MARKER],
  ["nodrawnonsolid", MARKER],
  ["clip", `${MARKER} noimpact playerclip`],
  ["playerclip", `${MARKER} noimpact playerclip`],
  ["full_clip", `${HIDDEN} playerclip`],
  ["monsterclip", `${MARKER} noimpact monsterclip`],
  ["botclip", `${MARKER} noimpact botclip`],
  ["weapclip", `${HIDDEN} trans`],
  ["slick", `${HIDDEN} trans slick`],
  ["cushion", `${HIDDEN} trans nodamage`],
  ["ladder", `${MARKER} noimpact playerclip ladder`],
  ["trigger", `${MARKER} trigger`],
  ["aaatrigger", `${MARKER} trigger`],
  ["hint", `${MARKER} noimpact structural hint`],
  ["skip", `${MARKER} noimpact structural skip`],
  ["hintskip", `${MARKER} noimpact structural skip`],
  ["origin", `${MARKER} origin`],
  ["areaportal", `${MARKER} structural areaportal`],
  ["clusterportal", `${MARKER} clusterportal`],
  ["donotenter", `${MARKER} donotenter`],
  ["nodrop", `${MARKER} nodrop`],
  ["sky", "sky noimpact nolightmap nomarks"],
  ["water", `${LIQUID} water`],
  ["slime", `${LIQUID} slime`],
  ["lava", `${LIQUID} lava nolightmap`],
]);

/** Tools whose names are also those of things that people paint, and the folders in which nobody does. */
const ALSO_PICTURES = /(^|\/)(ladder|cushion|slick)$/;
const TOOL_FOLDER = /(^|\/)(common|tools?|special|editor|system|util(s|ity)?|dev)\//;

/** The bits of a Quake II face's contents, then of its flags. */
const QUAKE2_CONTENTS: readonly (readonly [number, string])[] = [
  [0x2, "trans"],
  [0x8, `${LIQUID} lava nolightmap`],
  [0x10, `${LIQUID} slime`],
  [0x20, `${LIQUID} water`],
  [0x40, "nonsolid trans"],
  [0x8000, `${MARKER} structural areaportal`],
  [0x10000, `${MARKER} noimpact playerclip`],
  [0x20000, `${MARKER} noimpact monsterclip`],
  [0x1000000, `${MARKER} origin`],
  [0x10000000, "trans"],
  [0x20000000, "ladder"],
];
const QUAKE2_FLAGS: readonly (readonly [number, string])[] = [
  [0x2, "slick"],
  [0x4, "sky noimpact nolightmap nomarks"],
  [0x30, "trans"],
  [0x80, HIDDEN],
  [0x100, `${MARKER} noimpact structural hint`],
  [0x200, `${MARKER} noimpact structural skip`],
];

/** The contents and flags that a list of `surfaceparm` words gives. Unknown words do nothing. */
export function applyParms(parms: readonly string[]): { contents: number; surfaceFlags: number } {
  let contents: number = Contents.solid;
  let surfaceFlags = 0;
  for (const parm of parms) {
    const effect = EFFECTS.get(parm);
    contents |= effect?.contents ?? 0;
    surfaceFlags |= effect?.flags ?? 0;
    if (effect?.hollow) contents &= ~Contents.solid;
  }
  // A ladder that nobody bumps into could not be climbed.
  if (surfaceFlags & Surface.ladder && !(contents & Contents.solid)) contents |= Contents.playerClip;
  return { contents, surfaceFlags };
}

export function scriptParms({ directives }: ShaderScript): string[] {
  return directives.flatMap(({ keyword, args }) => {
    const first = args[0]?.toLowerCase() ?? "";
    if (keyword === "surfaceparm") return [first];
    // The shipped maps have these flags without the word: oacmpdm4's stars, and oacmpdm1's flares.
    if (keyword === "skyparms") return ["sky"];
    return keyword === "deformvertexes" && first.startsWith("autosprite") ? ["detail"] : [];
  });
}

/** What a texture with no script is, by its name in lower case and without "textures/". */
export function toolParms(name: string): string[] {
  const folder = name.slice(0, name.lastIndexOf("/") + 1);
  const base = name.slice(folder.length);
  if (base.startsWith("{")) return ["trans", "alphashadow"];
  // Quake's liquids begin with a star, which files on disk spell "#", and Half-Life's with "!".
  if (/^[*#!]/.test(base)) return liquidParms(base);
  // Everywhere but in Quake III, "skip" hides one face of a solid brush, as caulk does.
  if (base === "skip" && folder !== "common/") return wordsOf("caulk");
  const isSky = folder === "" ? base.startsWith("sky") : /^sky\d*$/.test(base);
  return wordsOf(isSky ? "sky" : base);
}

/** Whether an author may have meant a tool's image to be seen. */
export function mayBePicture(name: string): boolean {
  return ALSO_PICTURES.test(name) && !TOOL_FOLDER.test(name);
}

function liquidParms(name: string): string[] {
  const parms = wordsOf(/lava|slime/.exec(name)?.[0] ?? "water");
  if (name.endsWith("skip")) return [...parms, "nodraw"];
  // A teleporter's shimmer glows by itself, as lava does.
  return name.includes("tele") ? [...parms, "nolightmap"] : parms;
}

export function quake2Parms({ contents, surfaceFlags }: Pick<MapFace, "contents" | "surfaceFlags">): string[] {
  const set = [
    ...QUAKE2_CONTENTS.filter(([bits]) => contents & bits),
    ...QUAKE2_FLAGS.filter(([bits]) => surfaceFlags & bits),
  ];
  return set.flatMap(([, parms]) => parms.split(" "));
}

function wordsOf(tool: string): string[] {
  return TOOLS.get(tool)?.split(" ") ?? [];
}
