import type { Files } from "../../toolkit/files/types.js";
import { isGltf, listLevels } from "../../node/game-files.js";
import { formatGraphReport, graphReportData, inspectGraph, isGraphFile } from "../../node/inspect-graph.js";
import { formatLevelReport, inspectLevel } from "../../node/inspect-level.js";
import { formatShadowedFile, shadowedFiles } from "../../node/inspect-origins.js";
import { defineCommand, usageError } from "../command.js";
import { inspectConfig, isConfigFile } from "../inspect-config.js";
import { inspectGltfLevel, isGltfLevelFile } from "../inspect-gltf-level.js";
import { inspectModel, isModelFile } from "../inspect-model.js";
import { compileSources } from "../map-source.js";
import { chooseMap, MAP_OPTION, mapName } from "../maps.js";
import { print } from "../output.js";
import { openSources, requireSources, SOURCE_HELP } from "../sources.js";

const MOST_SHADOWED_SHOWN = 10;

/** What was found, for programs and for people. */
interface Report {
  readonly data: object;
  readonly text: string;
}

interface FileKind {
  readonly name: string;
  applies(path: string): boolean | Promise<boolean>;
  report(path: string): Promise<Report>;
}

/** Files that are inspected alone. Models come before graphs, since glTF is JSON too. */
const FILE_KINDS: readonly FileKind[] = [
  { name: "a model", applies: isModelFile, report: inspectModel },
  { name: "a config", applies: isConfigFile, report: inspectConfig },
  { name: "a saved graph", applies: isGraphFile, report: reportGraph },
];

const FILE_HELP = `Given one config.lua, it prints the settings in effect.
Given one model (glTF, OBJ, MD3, 3DS or ASE), it counts the triangles and gives the bounds.
Given one saved graph (JSON, XML, CBOR or SQLite), it lists the components and connections.`;

export const command = defineCommand({
  usage: "guff inspect SOURCE... [--map NAME] [--level] [--json]",
  description: `For a map: its counts, where its shaders come from and the files it misses.\nOtherwise: the sources, their shadowed files and their maps.\n${SOURCE_HELP}\n${FILE_HELP}`,
  options: {
    map: MAP_OPTION,
    level: { help: "Read a glTF file as a level, although it has no entity and is not in a maps folder" },
    json: { help: "Print the report as JSON" },
  },
  async run({ positionals, options }) {
    requireSources(positionals);
    const isLevel = isGltf(positionals[0]) && (options.level || (await isGltfLevelFile(positionals[0])));
    const kind = isLevel ? undefined : await fileKindOf(positionals[0]);
    if (kind) {
      if (positionals.length > 1 || options.map !== undefined) {
        throw usageError(`${positionals[0]} is read as ${kind.name}: give it alone, without --map.`);
      }
      const { data, text } = await kind.report(positionals[0]);
      print(options.json ? toJson(data) : text);
      return;
    }
    const { sources, draft } = await compileSources(positionals);
    using files = await openSources(sources);
    const map = options.map ?? draft?.status.path;
    const isOneMap = map !== undefined || listLevels(files).length === 1;
    const { data, text } = isOneMap ? await reportLevel(files, map) : reportSources(files);
    print(options.json ? toJson(data) : text);
  },
});

async function fileKindOf(path: string): Promise<FileKind | undefined> {
  for (const kind of FILE_KINDS) if (await kind.applies(path)) return kind;
  return undefined;
}

async function reportGraph(path: string): Promise<Report> {
  const graph = await inspectGraph(path);
  return { data: graphReportData(graph), text: formatGraphReport(graph) };
}

async function reportLevel(files: Files, map: string | undefined): Promise<Report> {
  const path = chooseMap(files, map);
  if (isGltf(path)) return inspectGltfLevel(files, path);
  const data = await inspectLevel(files, path);
  return { data, text: formatLevelReport(data) };
}

function reportSources(files: Files): Report {
  const paths = files.list();
  const shadowed = shadowedFiles(files, paths);
  const data = { sources: files.sources, files: paths.length, shadowedFiles: shadowed, maps: listLevels(files) };
  const cut = shadowed.length > MOST_SHADOWED_SHOWN ? "; see all with --json" : "";
  const lines = [
    `Sources (${data.sources.length}), later ones winning:`,
    ...data.sources.map((source) => `  ${source}`),
    `Files: ${data.files}`,
    ...(shadowed.length > 0 ? [`Shadowed files (${shadowed.length})${cut}:`] : []),
    ...shadowed.slice(0, MOST_SHADOWED_SHOWN).map((file) => `  ${formatShadowedFile(file)}`),
    `Maps (${data.maps.length})${data.maps.length > 0 ? "; see one with --map NAME:" : ""}`,
    ...data.maps.map((path) => `  ${mapName(path)}`),
  ];
  return { data, text: lines.join("\n") };
}

/** Escapes the control characters that JSON leaves as they are, which `print` would replace. */
function toJson(data: object): string {
  const escape = (character: string) => `\\u00${character.charCodeAt(0).toString(16)}`;
  return JSON.stringify(data, undefined, 2).replace(/[\x7f-\x9f]/g, escape);
}
