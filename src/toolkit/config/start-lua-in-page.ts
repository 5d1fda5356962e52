import type { StartLua } from "./run-lua.js";

export const startLuaInPage: StartLua = (job, { onMessage, onError }) => {
  const worker = new Worker(new URL("./lua-worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", ({ data }: MessageEvent<string>) => onMessage(data));
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    onError(event.message ?? "its worker did not load.");
  });
  worker.postMessage(job);
  return () => worker.terminate();
};
