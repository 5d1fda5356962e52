import type { Files } from "../../../toolkit/files/types.js";
import { formatGraphReport, graphReportData, inspectGraph, isGraphFile } from "../../node/inspect-graph.js";
import { formatLevelReport, inspectLevel } from "../../node/inspect-level.js";
import { defineCommand, usageError } from "../command.js";
import { chooseMap, listMaps, MAP_OPTION, mapName } from "../maps.js";
import { print } from "../output.js";
import { openSources, requireSources, SOURCE_HELP } from "../sources.js";

/** What was found, for programs and for people. */
interface Report {
  readonly data: object;
  readonly text: string;
}

interface Subject {
  readonly files: Files;
  readonly map: string | undefined;
}

/** The kinds of report. The first that applies is given; the last always does. */
const KINDS: readonly { applies(subject: Subject): boolean; report(subject: Subject): Report | Promise<Report> }[] = [
  { applies: ({ files, map }) => map !== undefined || listMaps(files).length === 1, report: reportLevel },
  { applies: () => true, report: reportSources },
];

const GRAPH_HELP = "Given one saved graph (JSON, XML, CBOR or SQLite), it lists the components and connections.";

export const command = defineCommand({
  usage: "guff inspect SOURCE... [--map NAME] [--json]",
  description: `For a map: its counts and the files it misses. Otherwise: the sources and their maps.\n${SOURCE_HELP}\n${GRAPH_HELP}`,
  options: {
    map: MAP_OPTION,
    json: { help: "Print the report as JSON" },
  },
  async run({ positionals, options }) {
    requireSources(positionals);
    if (await isGraphFile(positionals[0])) {
      if (positionals.length > 1 || options.map !== undefined) {
        throw usageError(`${positionals[0]} is read as a saved graph: give it alone, without --map.`);
      }
      const report = await inspectGraph(positionals[0]);
      print(options.json ? toJson(graphReportData(report)) : formatGraphReport(report));
      return;
    }
    using files = await openSources(positionals);
    const subject = { files, map: options.map };
    const { data, text } = await KINDS.find((kind) => kind.applies(subject))!.report(subject);
    print(options.json ? toJson(data) : text);
  },
});

async function reportLevel({ files, map }: Subject): Promise<Report> {
  const data = await inspectLevel(files, chooseMap(files, map));
  return { data, text: formatLevelReport(data) };
}

function reportSources({ files }: Subject): Report {
  const data = { sources: files.sources, files: files.list().length, maps: listMaps(files) };
  const lines = [
    `Sources (${data.sources.length}), later ones winning:`,
    ...data.sources.map((source) => `  ${source}`),
    `Files: ${data.files}`,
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
