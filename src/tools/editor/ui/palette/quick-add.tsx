import type { ReactNode } from "react";
import type { Description } from "../../../../components/describe.js";
import type { Point } from "../../session.js";

interface QuickAddProps {
  /** The pointer, in the window's coordinates. */
  readonly at: Point;
  /** Narrows the list: to those that a loose wire fits, say. */
  readonly filter?: (definition: Description) => boolean;
  readonly onAdd: (type: string) => void;
  /** Called after `onAdd` too. */
  readonly onClose: () => void;
}

/** The palette as a menu at the pointer. */
export function QuickAdd(_props: QuickAddProps): ReactNode {
  return null;
}
