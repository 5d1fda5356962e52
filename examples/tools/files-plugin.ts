import { join } from "node:path";
import { type Plugin, runnerImport } from "vite";
// oxlint-disable-next-line no-restricted-imports -- This runs in the build, and is no part of an example.
import { builtInFiles } from "../../src/node/built-in-level.js";
import { EXAMPLES, listExamples } from "./list-examples.js";

type FileSet = Record<string, Uint8Array | string>;

/** Offers the built-in level, and what each example's `assets.ts` makes, as the folder files/. */
export function filesPlugin(): Plugin {
  return {
    name: "guff:example-files",

    configureServer({ middlewares, watcher, config }) {
      let files: Promise<Map<string, FileSet[string]>> | undefined;
      watcher.on("all", () => (files = undefined));
      middlewares.use("/files", (request, response, next) => {
        files ??= makeFiles((message) => config.logger.error(message));
        files
          .then((made) => {
            const content = made.get(decodeURIComponent(new URL(request.url!, "file:").pathname.slice(1)));
            response.statusCode = content === undefined ? 404 : 200;
            response.end(content);
          })
          .catch(next);
      });
    },

    async generateBundle() {
      for (const [path, source] of await makeFiles((message) => this.warn(message))) {
        this.emitFile({ type: "asset", fileName: `files/${path}`, source });
      }
    },
  };
}

/** A script that fails is reported, and costs only its own files. */
async function makeFiles(report: (message: string) => void): Promise<Map<string, FileSet[string]>> {
  const files = new Map<string, FileSet[string]>(Object.entries(builtInFiles()));
  for (const name of listExamples("assets.ts")) {
    const script = join(EXAMPLES, name, "assets.ts");
    try {
      const { module } = await runnerImport<{ default(): FileSet | Promise<FileSet> }>(script, {
        resolve: { tsconfigPaths: true },
        oxc: { target: "es2022" },
      });
      for (const [path, content] of Object.entries(await module.default())) {
        if (files.has(path)) report(`examples/${name}/assets.ts makes "${path}", but that name is taken.`);
        else files.set(path, content);
      }
    } catch (error) {
      report(`examples/${name}/assets.ts failed: ${String(error)}`);
    }
  }
  return files.set("guff-files.json", JSON.stringify([...files.keys()]));
}
