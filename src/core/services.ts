import { quote } from "./checks.js";
import { GuffError } from "./errors.js";

declare const VALUE: unique symbol;

/** The name of a service, which carries the service's type. A plain string names a service of unknown type. */
export type Service<Value = unknown> = string & { readonly [VALUE]?: Value };

/** Makes the key that a service is provided and found by, as in `defineService<Score>("score")`. */
export function defineService<Value>(name: string): Service<Value> {
  if (typeof name === "string" && name !== "") return name;
  throw new GuffError("bad-argument", `A service needs a name, not ${quote(name)}.`);
}
