import { GuffError } from "../../core/errors.js";

/** Runs `work`, and puts a place in front of the message of any `GuffError` that it throws. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof GuffError
      ? new GuffError(error.code, `${place}: ${error.message}`, { cause: error })
      : error;
  }
}
