import { basename } from "node:path";

export const CONFIG_FILE = "GameConfig.cfg";
export const FGD_FILE = "entities.fgd";

/** A face flag's place in the list is its bit. */
const DETAIL_BIT = 27;
const IMAGE_EXTENSIONS = [".tga", ".png", ".jpg", ".jpeg", ".bmp", ".webp"];
/** Tool textures, by the title of their filter. A pattern without a slash matches in any folder, as the compiler does. */
const TOOLS = {
  Clip: "*clip",
  Caulk: "caulk",
  Nodraw: "nodraw",
  Hint: "hint",
  Skip: "*skip",
  "Area portal": "areaportal",
  Origin: "origin",
};

/** The name that TrenchBroom knows a project by. A map's first line gives it too. */
export function gameNameOf(root: string): string {
  return basename(root);
}

/** The text of TrenchBroom's GameConfig.cfg, in version 9 of that format, for a project folder. */
export function writeGameConfig(name: string): string {
  const seeThrough = (title: string, match: string, pattern: string | string[]): object => ({
    name: title,
    attribs: ["transparent"],
    match,
    pattern,
  });
  const config = {
    version: 9,
    name,
    fileformats: [{ format: "Quake3 (Valve)" }, { format: "Quake3 (legacy)" }],
    filesystem: { searchpath: "assets", packageformat: { extension: ".pk3", format: "zip" } },
    materials: { root: "textures", extensions: IMAGE_EXTENSIONS, shaderSearchPath: "scripts" },
    entities: { definitions: [FGD_FILE], defaultcolor: "0.6 0.6 0.6 1.0" },
    tags: {
      brush: [{ ...seeThrough("Trigger", "classname", "trigger_*"), material: "common/trigger" }],
      brushface: [
        ...Object.entries(TOOLS).map(([title, pattern]) => seeThrough(title, "material", pattern)),
        seeThrough("Scripted tool", "surfaceparm", ["hint", "skip", "areaportal", "playerclip", "origin"]),
        seeThrough("Liquid", "surfaceparm", ["water", "slime", "lava", "fog"]),
        { name: "Detail", match: "contentflag", flags: ["detail"] },
      ],
    },
    faceattribs: {
      defaults: { scale: [0.5, 0.5] },
      surfaceflags: [],
      contentflags: [
        ...Array.from({ length: DETAIL_BIT }, () => ({ unused: true })),
        { name: "detail", description: "Neither seals the level nor shapes visibility" },
      ],
    },
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}
