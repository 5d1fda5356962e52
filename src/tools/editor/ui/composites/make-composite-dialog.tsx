import type { ReactNode } from "react";

/** A modal dialog that asks for a name and slots, makes these nodes a composite, and selects it. */
export function MakeCompositeDialog(_props: { nodes: readonly string[]; onClose: () => void }): ReactNode {
  return null;
}
