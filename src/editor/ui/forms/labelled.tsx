import type { ReactNode } from "react";
import { type PropertyType, typeName } from "../../../components/types/property-type.js";
import { describeRange } from "./parse.js";

const WIDE_KINDS = ["struct", "vector", "vec3"];

interface LabelledProps {
  readonly name: string;
  readonly type: PropertyType;
  /** Given while the value is not the default. */
  readonly onReset?: () => void;
  /** What ↺ puts back. */
  readonly resetsTo?: string;
  /** The help shows only under the pointer. */
  readonly brief?: boolean;
  readonly children: ReactNode;
}

/** A row of a form: a name, its control, and help beneath. */
export function Labelled({ name, type, onReset, resetsTo = "the default", brief, children }: LabelledProps): ReactNode {
  const help = [type.doc, describeRange(type)].filter(Boolean).join(" · ");
  return (
    <div className={WIDE_KINDS.includes(type.kind) ? "labelled wide" : "labelled"}>
      <span className="labelled-name" title={brief ? help : `${name}: ${typeName(type)}`}>
        <span>{name}</span>
        {onReset && (
          <button
            type="button"
            className="quiet"
            title={`Back to ${resetsTo}`}
            aria-label={`Reset ${name}`}
            onClick={onReset}
          >
            ↺
          </button>
        )}
      </span>
      {children}
      {help && !brief && <small className="muted">{help}</small>}
    </div>
  );
}
