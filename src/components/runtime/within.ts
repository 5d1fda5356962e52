import { GuffError } from "../../core/errors.js";
import type { PropertyType } from "../types/property-type.js";
import { type Reading, readValue } from "../types/values.js";

/** The component that a value belongs to. */
export interface Owner {
  /** Its type and id, for errors. */
  readonly label: string;
  readonly removed: boolean;
}

/** Runs `work`, and puts a place in front of the message of any `GuffError` that it throws. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw placed(place, error);
  }
}

/** As `readValue`, and an error names the component. */
export function readOwned(owner: Owner, type: PropertyType, value: unknown, path: string, reading: Reading): unknown {
  try {
    return readValue(type, value, path, reading);
  } catch (error) {
    throw placed(owner.label, error);
  }
}

function placed(place: string, error: unknown): unknown {
  return error instanceof GuffError ? new GuffError(error.code, `${place}: ${error.message}`, { cause: error }) : error;
}
