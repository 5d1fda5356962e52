import { attempt } from "./target.js";
import { TARGETS } from "./targets.js";

// Tries each seed that main.ts sends. It is a process of its own, so that a hang or a full heap can be reported.
const target = await TARGETS[process.argv[2]]();

// three.js warns of each damaged model, which would bury the faults.
console.warn = () => {};

function describe(error): string {
  const stack = String(error?.stack ?? error)
    .split("\n")
    .slice(0, 5)
    .join("\n");
  return error?.cause ? `${stack}\n${describe(error.cause)}` : stack;
}

process.on(
  "message",
  (seed: number) =>
    void attempt(target, seed)
      .catch(describe)
      .then((outcome) => process.send!(outcome)),
);
process.on("disconnect", () => process.exit());
process.send!("ready");
