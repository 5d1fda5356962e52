import type { ReactNode } from "react";

/** The form of what is selected: a node's config, a wire's options, or with nothing the open composite's slots. */
export function Inspector(): ReactNode {
  return null;
}
