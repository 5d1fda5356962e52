import * as imported from "wasmoon";
import type { LuaJob } from "./run-lua.js";

// wasmoon is a UMD script. A bundler makes a module of it; a development server may not, and then it sets a global.
const wasmoon = (globalThis as { wasmoon?: typeof imported }).wasmoon ?? imported;

async function run({ program, source, wasmUrl, memoryBytes }: LuaJob): Promise<void> {
  const lua = await new wasmoon.LuaFactory(wasmUrl).createEngine({ traceAllocations: true, enableProxy: false });
  lua.global.setMemoryMax(memoryBytes);
  lua.global.set("source", source);
  lua.global.set("post", (json: string) => postMessage(json));
  lua.doStringSync(program);
}

addEventListener("message", ({ data }: MessageEvent<LuaJob>) => {
  run(data).catch((error: unknown) => postMessage(JSON.stringify({ kind: "error", text: String(error) })));
});
