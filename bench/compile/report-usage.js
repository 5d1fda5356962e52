import { writeSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

// Loaded into the command that is measured. The figures cover all of its threads.
if (isMainThread) process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));
