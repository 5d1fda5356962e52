import { availableParallelism } from "node:os";
import type { BackgroundOrder } from "./background-build.js";
import { compileAndRecord, MOST_THREADS_BY_DEFAULT } from "./compile.js";
import { replyTo } from "./draft-thread.js";
import { compileProjectMap } from "./project/project-maps.js";
import { tuneForFullBuild } from "./tune-engine.js";

tuneForFullBuild();

// One core is left for the game.
const threads = Math.max(1, Math.min(availableParallelism(), MOST_THREADS_BY_DEFAULT) - 1);

// A server that was killed cannot stop its build.
process.on("disconnect", () => process.exit());

process.on("message", (order: BackgroundOrder) => {
  const replying = replyTo((inputs) => {
    if ("project" in order) return compileProjectMap(order.project, order.map, inputs, { threads });
    return compileAndRecord(order.map, { assets: order.assets, threads }, inputs);
  });
  void replying.then((reply) => process.send!(reply));
});
