import { GuffError } from "../../core/errors.js";
import type { Files, FileSource } from "../../toolkit/files/types.js";
import type { Plugin } from "../plugin.js";
import { Services } from "../services.js";

export type OpenFiles = (sources: readonly FileSource[]) => Promise<Files>;

/** Opens sources and closes them again, or passes on files that are open already. */
export function filesPlugin(files: Files | readonly FileSource[], open: OpenFiles): Plugin {
  return {
    name: "guff:files",
    provides: [Services.files],
    async start(context) {
      if (Array.isArray(files)) context.provide(Services.files, await context.scope.adopt(open(files)));
      else if (typeof (files as Files).read === "function") context.provide(Services.files, files as Files);
      else throw new GuffError("bad-argument", '"files" must be a list of sources, or what openFiles gave.');
    },
  };
}
