import type { ReactNode } from "react";

/** Run, pause, step, reset and the scrubber, as one row that fills the width it is given. */
export function RunBar(): ReactNode {
  return null;
}
