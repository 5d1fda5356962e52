import type { Files } from "../files/types.js";
import type { StartLua } from "./run-lua.js";

export interface ConfigFile {
  readonly bytes: Uint8Array;
  /** Gives the place of a source that the file names. */
  readonly resolve: (source: string) => string;
}

/** How a page, or Node, finds a config and runs it. */
export interface ConfigHost {
  /** Undefined if there is no such file. */
  find(path: string, files: Files): Promise<ConfigFile | undefined>;
  loadLua(): Promise<StartLua>;
}

export const PAGE_CONFIG_HOST: ConfigHost = {
  async find(path, files) {
    if (!(await files.exists(path))) return undefined;
    return { bytes: await files.read(path), resolve: (source) => source };
  },
  loadLua: async () => (await import("./start-lua-in-page.js")).startLuaInPage,
};
