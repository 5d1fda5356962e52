import { readFile, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { messageOf } from "../core/errors.js";
import type { ConfigFile, ConfigHost } from "../toolkit/config/config-host.js";
import { checkConfigSize } from "../toolkit/config/read-config.js";
import type { StartLua } from "../toolkit/config/run-lua.js";
import { diskError } from "./disk-file.js";

// The twin of toolkit/config/lua-worker.ts. It is text because a thread cannot load TypeScript, as from a checkout.
const WORKER = `
import { createRequire } from "node:module";
import { parentPort, workerData } from "node:worker_threads";
const { library, program, source, wasmUrl, memoryBytes } = workerData;
const { LuaFactory } = createRequire(library)(library);
const lua = await new LuaFactory(wasmUrl).createEngine({ traceAllocations: true, enableProxy: false });
lua.global.setMemoryMax(memoryBytes);
lua.global.set("source", source);
lua.global.set("post", (json) => parentPort.postMessage(json));
lua.doStringSync(program);`;

export const startLuaInNode: StartLua = (job, { onMessage, onError }) => {
  const library = createRequire(import.meta.url).resolve("wasmoon");
  const script = new URL(`data:text/javascript,${encodeURIComponent(WORKER)}`);
  const worker = new Worker(script, { workerData: { ...job, library }, execArgv: [], env: {} });
  worker.on("message", onMessage).on("error", (error) => onError(messageOf(error)));
  return () => void worker.terminate();
};

/** Looks among the game's files, then on disk. Sources count from the config's folder, where it has one. */
export const NODE_CONFIG_HOST: ConfigHost = {
  async find(path, files) {
    const onDisk = isAbsolute(path) ? await findOnDisk(path) : undefined;
    if (onDisk || !(await files.exists(path))) return onDisk ?? findOnDisk(path);
    const [origin = ""] = files.origins(path);
    const isFolder = (await stat(origin).catch(() => undefined))?.isDirectory();
    return { bytes: await files.read(path), resolve: resolverIn(isFolder ? dirname(join(origin, path)) : ".") };
  },
  loadLua: () => Promise.resolve(startLuaInNode),
};

export async function findOnDisk(path: string): Promise<ConfigFile | undefined> {
  try {
    checkConfigSize(path, (await stat(path)).size);
    return { bytes: await readFile(path), resolve: resolverIn(dirname(path)) };
  } catch (cause) {
    const error = diskError(path, cause);
    if (error.code === "file-not-found") return undefined;
    throw error;
  }
}

function resolverIn(folder: string): ConfigFile["resolve"] {
  return (source) => (/^[a-z]{2,}:/i.test(source) ? source : resolve(folder, source));
}
