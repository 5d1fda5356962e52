import { GuffError } from "../../core/errors.js";

/** Vite is an optional peer: only game projects need it. */
export async function importVite(): Promise<typeof import("vite")> {
  try {
    return await import("vite");
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new GuffError("vite-missing", 'This needs Vite. Run "npm install --save-dev vite".', { cause });
  }
}
