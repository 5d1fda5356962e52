/** A face flag's place in the list is its bit. */
const DETAIL_BIT = 27;

/** The text of TrenchBroom's GameConfig.cfg, in version 9 of that format, for a project folder. */
export function writeGameConfig(name: string, fgd: string): string {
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
    materials: { root: "textures", extensions: [".tga", ".png", ".jpg", ".jpeg"], shaderSearchPath: "scripts" },
    entities: { definitions: [fgd], defaultcolor: "0.6 0.6 0.6 1.0" },
    tags: {
      brush: [{ ...seeThrough("Trigger", "classname", "trigger_*"), material: "common/trigger" }],
      brushface: [
        seeThrough("Clip", "material", "common/*clip"),
        seeThrough("Caulk", "material", "common/caulk"),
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
