import type { SavedValue } from "../../../components/saved-graph.js";
import type { PropertyType } from "../../../components/types/property-type.js";

export interface FieldProps<Value = SavedValue> {
  readonly type: PropertyType;
  /** A reference is a node's key. */
  readonly value: Value;
  /** Called with a value that fits the type, once the user has finished it. */
  readonly onChange: (value: SavedValue) => void;
  /** Its name for screen readers. */
  readonly label?: string;
}
