import type { ReactNode } from "react";

/** Every definition, to search. A click calls `onAdd`; a drag carries the name as `PALETTE_DRAG`. */
export function Palette(_props: { onAdd: (type: string) => void }): ReactNode {
  return null;
}
