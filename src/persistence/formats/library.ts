import { GuffError, messageOf } from "../../core/errors.js";

/** Awaits a lazy import. A download that fails must not be taken for a damaged save, which a game might delete. */
export async function library<T>(name: string, loading: Promise<T>): Promise<T> {
  try {
    return await loading;
  } catch (cause) {
    throw new GuffError("format-unavailable", `Cannot load ${name}: ${messageOf(cause)}`, { cause });
  }
}
