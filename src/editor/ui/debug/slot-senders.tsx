import { type ReactNode, useRef, useState } from "react";
import type { SavedValue } from "../../../components/saved-graph.js";
import { type PropertyType, typeName } from "../../../components/types/property-type.js";
import { defaultOf } from "../forms/defaults.js";
import { ValueField } from "../forms/value-field.js";
import { useFrame, useSession } from "../session-context.js";

const WORDS = {
  input: { heading: "Send to an input", verb: "Send" },
  output: { heading: "Emit from an output", verb: "Emit" },
};

interface Side {
  readonly node: string;
  readonly side: "input" | "output";
}

export function SlotSenders({ slots, ...side }: Side & { slots: readonly [string, PropertyType][] }): ReactNode {
  if (slots.length === 0) return null;
  return (
    <>
      <h3>{WORDS[side.side].heading}</h3>
      {slots.map(([slot, type]) => (
        // A composite's slot may change its type, and then the value typed so far must go.
        <SlotSender key={`${slot} ${typeName(type)}`} {...side} slot={slot} type={type} />
      ))}
    </>
  );
}

function SlotSender({ node, side, slot, type }: Side & { slot: string; type: PropertyType }): ReactNode {
  const { debug } = useSession();
  const { attempt } = useFrame();
  const [value, setValue] = useState<SavedValue | undefined>(() =>
    type.kind === "signal" ? undefined : defaultOf(type),
  );
  const { verb } = WORDS[side];
  const form = useRef<HTMLDivElement>(null);
  function send(): void {
    // The value is then still the one from before that text was typed.
    const unfit = form.current!.querySelector<HTMLElement>('[aria-invalid="true"]');
    if (unfit) unfit.focus();
    else attempt(() => debug.send(node, side, slot, value));
  }
  return (
    <div ref={form} className="slot-sender">
      <div className="row">
        <span title={type.doc}>
          {slot} <small className="muted">{typeName(type)}</small>
        </span>
        <button type="button" aria-label={`${verb} ${slot}`} onClick={send}>
          {verb}
        </button>
      </div>
      <ValueField type={type} value={value} label={slot} onChange={setValue} />
    </div>
  );
}
