import { GuffError, messageOf } from "./errors.js";
import { LIMITS } from "./limits.js";

/** Awaits an `import()`, which by itself waits for ever on a server that has stalled. */
export async function lazyCode<T>(purpose: string, loading: Promise<T>): Promise<T> {
  // Browsers remember an import that failed, and a new release of a game takes the old files away.
  const advice = "Reload the page to try again.";
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stall = new Promise<never>((_resolve, reject) => {
    const problem = `The code for ${purpose} did not come in ${LIMITS.stallSeconds} seconds.`;
    const giveUp = (): void => reject(new GuffError("download-stalled", `${problem} ${advice}`));
    timer = setTimeout(giveUp, LIMITS.stallSeconds * 1000);
  });
  const explained = loading.catch((cause: unknown) => {
    const problem = `Cannot load the code for ${purpose} (${messageOf(cause)}).`;
    throw new GuffError("download-failed", `${problem} ${advice}`, { cause });
  });
  try {
    return await Promise.race([explained, stall]);
  } finally {
    clearTimeout(timer);
  }
}
