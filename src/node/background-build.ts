import { fork } from "node:child_process";
import { once } from "node:events";
import { constants, setPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { type DraftOrder, type DraftReply, takeReply } from "./draft-thread.js";
import type { CompileInputs } from "./compile-inputs.js";
import type { CompiledMap } from "./compile.js";
import type { ProjectFolder } from "./project/project-folder.js";
import { builtFile } from "./start-worker.js";

/** The page needs the cores first, to swap the draft in. */
const DELAY_MILLISECONDS = 300;

/** A project's map is also kept in its cache. */
export type BackgroundOrder = DraftOrder | { project: ProjectFolder; map: string };

/**
 * A full build that gives way to other programs, and stops at once on the signal. It runs in
 * a process, since on most systems a thread cannot have a priority of its own. It fills `inputs`.
 */
export async function buildInBackground(
  order: BackgroundOrder,
  inputs: CompileInputs,
  signal: AbortSignal,
): Promise<CompiledMap> {
  await sleep(DELAY_MILLISECONDS, undefined, { signal });
  const child = fork(builtFile("background-process.js"), { execArgv: [], serialization: "advanced" });
  const ended = new AbortController();
  child.on("error", (error) => ended.abort(error));
  child.on("exit", (code, cause) => ended.abort(new Error(`The compiler ended with ${cause ?? `status ${code}`}.`)));
  try {
    if (child.pid !== undefined) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
    child.send(order);
    const [reply] = await once(child, "message", { signal: AbortSignal.any([signal, ended.signal]) });
    return takeReply(reply as DraftReply, inputs);
  } catch (error) {
    throw ended.signal.reason ?? error;
  } finally {
    child.kill();
  }
}
