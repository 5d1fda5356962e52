import { type ReactNode, useMemo } from "react";
import { useFrame, useSession, useStore } from "../session-context.js";
import type { FieldProps } from "./field-props.js";
import { labelNodes } from "../../node-labels.js";

export function ReferenceField({ value, onChange, label }: FieldProps): ReactNode {
  const { nodes } = useStore(useSession().graph);
  const { reveal } = useFrame();
  const labels = useMemo(() => labelNodes(nodes), [nodes]);
  const key = typeof value === "string" && labels.has(value) ? value : "";
  return (
    <span className="row reference-field">
      <select aria-label={label} value={key} onChange={(event) => onChange(event.target.value || null)}>
        <option value="">None</option>
        {Array.from(labels, ([node, title]) => (
          <option key={node} value={node}>
            {title}
          </option>
        ))}
      </select>
      {key && (
        <button type="button" className="quiet" title="Go to it" aria-label="Go to it" onClick={() => reveal([key])}>
          →
        </button>
      )}
    </span>
  );
}
