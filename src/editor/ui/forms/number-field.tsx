import { type ReactNode, useState } from "react";
import { DraftInput } from "./draft-input.js";
import type { FieldProps } from "./field-props.js";
import { parseNumber, rangeOf } from "./parse.js";

const SLIDER_STEPS = 100;

/** A box to type a number in, with a slider if the type has both bounds. */
export function NumberField({ type, value, onChange, label }: FieldProps<number>): ReactNode {
  const [dragged, setDragged] = useState<number>();
  const { min, max } = rangeOf(type);

  function release(): void {
    if (dragged !== undefined && dragged !== value) onChange(dragged);
    setDragged(undefined);
  }

  const box = (
    <DraftInput
      className="number"
      text={String(dragged ?? value)}
      label={label}
      onCommit={(text) => onChange(parseNumber(type, text))}
    />
  );
  if (min === undefined || max === undefined || min === max) return box;

  const whole = type.kind === "integer";
  return (
    <span className="slider-field">
      <input
        type="range"
        aria-label={`${label ?? "Value"} slider`}
        min={whole ? Math.ceil(min) : min}
        max={max}
        step={whole ? 1 : 10 ** Math.floor(Math.log10((max - min) / SLIDER_STEPS))}
        value={dragged ?? value}
        onChange={(event) => setDragged(event.target.valueAsNumber)}
        onPointerUp={release}
        onKeyUp={release}
        onBlur={release}
      />
      {box}
    </span>
  );
}
