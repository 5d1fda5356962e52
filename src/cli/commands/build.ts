import { relative } from "node:path";
import { buildSite, zipSite } from "../../node/project/build-site.js";
import { checkWorlds } from "../../node/project/check-worlds.js";
import { findProject } from "../../node/project/project-folder.js";
import { defineCommand, usageError } from "../command.js";
import { print, printWarning } from "../output.js";

export const command = defineCommand({
  usage: "guff build [--zip] [--project DIR]",
  description: "Compiles the maps, bundles the code, and writes them to dist with the files that they use.",
  options: {
    zip: { help: "Also pack the site as NAME.zip, with index.html at the top" },
    project: { value: "DIR", help: "The game's folder (default: this one)" },
  },
  async run({ positionals, options }) {
    if (positionals.length > 0) throw usageError(`Unexpected "${positionals[0]}". Name a folder with --project.`);
    const project = findProject(options.project ?? ".");
    const site = await buildSite(project, print);
    for (const message of await checkWorlds(project)) printWarning(message);
    print(`Wrote ${relative(".", site.folder)} (${site.paths.length} files, ${kilobytes(site.size)})`);
    if (!options.zip) return;
    const zip = await zipSite(project, site);
    print(`Wrote ${relative(".", zip.path)} (${kilobytes(zip.size)})`);
  },
});

function kilobytes(size: number): string {
  return `${Math.ceil(size / 1000)} kB`;
}
