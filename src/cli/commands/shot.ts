import { LIMITS } from "../../core/limits.js";
import { LEVEL_KINDS } from "../../game/level-kinds.js";
import { openLevel } from "../../level/open-level.js";
import type { ServedSource } from "../../node/server.js";
import { ShotRenderer } from "../../node/shot-renderer.js";
import { writeAtomic } from "../../node/write-atomic.js";
import { loadEntities } from "../../node/project/load-entities.js";
import { findProject } from "../../node/project/project-folder.js";
import type { DebugShapes } from "../../world/systems/debug-drawing.js";
import type { DrawingRequest } from "../shot-drawing.js";
import { defineCommand, usageError } from "../command.js";
import { compileSources } from "../map-source.js";
import { chooseMap, MAP_OPTION } from "../maps.js";
import { print, printWarning } from "../output.js";
import { openSources, requireSources, SOURCE_HELP } from "../sources.js";
import { numberOption, numbersOption } from "../values.js";

const DEFAULT_SIZE = "800x600";

export const command = defineCommand({
  usage: "guff shot SOURCE... [--map NAME] [OPTIONS] --out FILE.png",
  description: `The view is that of the first spawn point, unless options change it.\n${SOURCE_HELP}`,
  options: {
    map: MAP_OPTION,
    out: { value: "FILE.png", help: "Where to write the picture" },
    eye: { value: "X,Y,Z", help: "The camera's place, with Z up: in map units, or for glTF in metres" },
    yaw: { value: "DEGREES", help: "0 looks along +X, 90 along +Y" },
    pitch: { value: "DEGREES", help: "Positive looks down" },
    fov: { value: "DEGREES", help: "The horizontal field of view (default: 90)" },
    time: { value: "SECONDS", help: "The level's clock (default: 0)" },
    size: { value: "WxH", help: `In pixels (default: ${DEFAULT_SIZE})` },
    "world-only": { help: "Leave out doors, lifts and other brush entities" },
    draw: { value: "SYSTEM", many: true, help: "Add a system's debug drawing, such as that of navigation" },
    "path-to": { value: "X,Y,Z", help: "Draw the way from the first spawn to a place" },
    project: { value: "DIR", help: "The game whose entities and systems --draw runs" },
  },
  async run({ positionals, options }) {
    requireSources(positionals);
    const { out } = options;
    if (out === undefined) throw usageError("Say where the picture goes: --out FILE.png.");
    if (!/\.png$/i.test(out)) throw usageError(`--out takes a file whose name ends in .png, not "${out}".`);
    const view = {
      eye: options.eye === undefined ? undefined : parsePoint("eye", options.eye),
      yaw: numberOption("yaw", options.yaw, { expected: "a number of degrees" }),
      pitch: numberOption("pitch", options.pitch, { expected: "a number of degrees" }),
      fov: numberOption("fov", options.fov, {
        expected: "degrees above 0 and below 180",
        accept: (degrees) => degrees > 0 && degrees < 180,
      }),
      time: numberOption("time", options.time, { expected: "seconds, from 0", accept: (seconds) => seconds >= 0 }),
      ...parseSize(options.size ?? DEFAULT_SIZE),
      worldOnly: options["world-only"] ?? false,
    };
    const pathTo = options["path-to"] === undefined ? undefined : parsePoint("path-to", options["path-to"]);
    const { sources, draft } = await compileSources(positionals);
    const map = await checkMap(sources, options.map ?? draft?.status.path);
    const { draw = [], project } = options;
    const drawing =
      draw.length > 0 || pathTo
        ? await drawingOf(sources, map, project, { draw, pathTo, seconds: view.time ?? 0 })
        : undefined;

    const renderer = await ShotRenderer.start({ sources });
    const { png, warnings } = await renderer.render({ map, ...view, drawing }).finally(() => renderer.close());
    await writeAtomic(out, png);
    for (const warning of warnings) printWarning(warning);
    print(`Wrote ${out} (${view.width}x${view.height})`);
  },
});

/** A bad map is found in milliseconds here, where a browser would take seconds to start. */
async function checkMap(sources: readonly ServedSource[], wanted: string | undefined): Promise<string> {
  using files = await openSources(sources);
  const path = chooseMap(files, wanted);
  await openLevel(files, path, LEVEL_KINDS);
  return path;
}

async function drawingOf(
  sources: readonly ServedSource[],
  map: string,
  folder: string | undefined,
  request: Omit<DrawingRequest, "entities">,
): Promise<DebugShapes> {
  const { drawWorld } = await import("../shot-drawing.js");
  const entities = folder === undefined ? [] : await loadEntities(findProject(folder));
  using files = await openSources(sources);
  return await drawWorld(files, map, { ...request, entities });
}

function parsePoint(option: string, text: string): [number, number, number] {
  // Spaces too, as an entity's "origin" has them.
  const [x, y, z] = numbersOption(option, text.trim(), { expected: "X,Y,Z", count: 3, separator: /\s*,\s*|\s+/ });
  return [x, y, z];
}

function parseSize(text: string): { width: number; height: number } {
  const [width, height] = numbersOption("size", text, {
    expected: `WxH, each a whole number from 1 to ${LIMITS.shotSide}`,
    accept: (side) => Number.isInteger(side) && side >= 1 && side <= LIMITS.shotSide,
    count: 2,
    separator: /x/i,
  });
  return { width, height };
}
