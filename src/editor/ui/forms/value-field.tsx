import type { ReactNode } from "react";
import type { SavedRecord, SavedValue } from "../../../components/saved-graph.js";
import { getOwn } from "../../../core/records.js";
import { t } from "../../../components/types/t.js";
import { defaultOf } from "./defaults.js";
import { DraftInput } from "./draft-input.js";
import type { FieldProps } from "./field-props.js";
import { Labelled } from "./labelled.js";
import { NumberField } from "./number-field.js";
import { checked } from "./parse.js";
import { ReferenceField } from "./reference-field.js";

const AXES = ["x", "y", "z"];
const COORDINATE = t.double();

/** The control for a value of any type. Undefined stands for the type's default. A signal has no control. */
export function ValueField(props: FieldProps<SavedValue | undefined>): ReactNode {
  const { type, onChange, label, value = defaultOf(type) } = props;
  switch (type.kind) {
    case "signal":
      return null;
    case "boolean":
      return (
        <input
          type="checkbox"
          aria-label={label}
          checked={value === true}
          onChange={(event) => onChange(event.target.checked)}
        />
      );
    case "integer":
    case "float":
    case "double":
      return <NumberField {...props} value={value as number} />;
    case "character":
      return <DraftInput text={value as string} label={label} onCommit={(text) => onChange(checked(type, text))} />;
    case "string":
      return <DraftInput multiline text={value as string} label={label} onCommit={onChange} />;
    case "enum":
      return <EnumField {...props} value={value as string} />;
    case "ref":
      return <ReferenceField {...props} value={value} />;
    case "vec3":
      return <Vec3Field {...props} value={value as SavedRecord} />;
    case "vector":
      return <ListField {...props} value={value as SavedValue[]} />;
    case "struct":
      return <StructField {...props} value={value as SavedRecord} />;
  }
}

function inside(label: string | undefined, part: string | number): string {
  return label ? `${label} ${part}` : String(part);
}

function EnumField({ type, value, onChange, label }: FieldProps<string>): ReactNode {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
      {type.values!.map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </select>
  );
}

function Vec3Field({ value, onChange, label }: FieldProps<SavedRecord>): ReactNode {
  return (
    <span className="vec3-field">
      {AXES.map((axis) => (
        <span key={axis} data-axis={axis}>
          <NumberField
            type={COORDINATE}
            value={value[axis] as number}
            label={inside(label, axis)}
            onChange={(coordinate) => onChange({ ...value, [axis]: coordinate })}
          />
        </span>
      ))}
    </span>
  );
}

function StructField({ type, value, onChange, label }: FieldProps<SavedRecord>): ReactNode {
  const whole = { ...(defaultOf(type) as SavedRecord), ...value };
  return (
    <div className="nested">
      {Object.entries(type.fields!).map(([name, field]) => (
        <Labelled key={name} name={name} type={field}>
          <ValueField
            type={field}
            value={getOwn(whole, name)}
            label={inside(label, name)}
            onChange={(next) => onChange({ ...whole, [name]: next })}
          />
        </Labelled>
      ))}
    </div>
  );
}

function ListField({ type, value: items, onChange, label }: FieldProps<SavedValue[]>): ReactNode {
  const itemType = type.of!;
  const moveUp = (index: number): void => onChange(items.toSpliced(index - 1, 2, items[index], items[index - 1]));
  return (
    <div className="nested">
      {items.map((item, index) => {
        const name = inside(label, index + 1);
        return (
          <div key={index} className="list-item">
            <span className="muted">{index + 1}</span>
            <ValueField
              type={itemType}
              value={item}
              label={name}
              onChange={(next) => onChange(items.with(index, next))}
            />
            <button
              type="button"
              className="quiet"
              aria-label={`Move ${name} up`}
              disabled={index === 0}
              onClick={() => moveUp(index)}
            >
              ↑
            </button>
            <button
              type="button"
              className="quiet"
              aria-label={`Remove ${name}`}
              onClick={() => onChange(items.toSpliced(index, 1))}
            >
              ×
            </button>
          </div>
        );
      })}
      <button
        type="button"
        aria-label={`Add to ${label ?? "the list"}`}
        onClick={() => onChange([...items, defaultOf(itemType)])}
      >
        + Add
      </button>
    </div>
  );
}
