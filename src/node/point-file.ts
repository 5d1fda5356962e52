import { rm } from "node:fs/promises";
import { writeAtomic } from "./write-atomic.js";

/** Keeps the `.lin` file beside a `.map` or `.bsp` in step with its leak. Gives what to tell the mapper, if it leaks. */
export async function updatePointFile(beside: string, text: string | undefined): Promise<string | undefined> {
  const path = beside.replace(/\.(map|bsp)$/i, ".lin");
  if (text === undefined) {
    // An editor would go on showing the leak that has been mended.
    await rm(path, { force: true });
    return undefined;
  }
  await writeAtomic(path, text);
  return `Load ${path} in your editor, and follow its line to the hole.`;
}
