import type { ReactNode } from "react";

/** Recent messages, changes of state and errors. It fills the height it is given, and scrolls. */
export function LogPane(): ReactNode {
  return null;
}
