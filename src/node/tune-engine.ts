// Settings of the JavaScript engine that make the compiler quicker. They hold for the whole process, so only a process
// that does nothing but compile may use them.
import { stat } from "node:fs/promises";
import { setFlagsFromString } from "node:v8";
import { LONGEST_QUICK_DRAFT } from "./compile.js";

/**
 * A small draft is over before the engine has optimised it, and more than half of its processor time goes on that
 * optimising. Without inlining and peeled loops, optimised code comes sooner and for half the work. And most of what a draft
 * makes lives to its end, so the room for new objects grows to its full size in one step.
 */
export async function tuneForDraft(map: string): Promise<void> {
  const info = await stat(map).catch(() => undefined);
  if (!info || info.size >= LONGEST_QUICK_DRAFT) return;
  setFlagsFromString("--no-turbo-inlining --no-turbo-loop-peeling --semi-space-growth-factor=16");
}

/**
 * Node 20 spends a fifth of a full build optimising, mostly stages that are about to end. With this it waits about ten
 * times as long before it optimises a function. Later versions have no such flag.
 */
export function tuneForFullBuild(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=700000");
}
