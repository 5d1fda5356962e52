import type { ReactNode } from "react";
import type { SavedValue } from "../../../../components/persistence/saved-graph.js";
import type { PropertyType } from "../../../../components/types/property-type.js";

export interface FieldProps {
  readonly type: PropertyType;
  /** Undefined stands for the type's default. A reference is a node's key. */
  readonly value: SavedValue | undefined;
  /** Called with a value that fits the type, once the user has finished it. */
  readonly onChange: (value: SavedValue) => void;
  /** Its name for screen readers. */
  readonly label?: string;
}

/** The control for a value of any type. A signal has none. */
export function ValueField(_props: FieldProps): ReactNode {
  return null;
}
