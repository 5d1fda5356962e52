import type { ReactNode } from "react";
import { typeName } from "../../../../components/types/property-type.js";
import { GuffError } from "../../../../core/errors.js";
import type { CompositeSlots, GraphNode } from "../../session.js";
import { DraftInput } from "../forms/draft-input.js";
import { labelNodes } from "../forms/node-label.js";
import { useSession, useStore } from "../session-context.js";
import { freeName, listSlots, type ShownSlot, type Side, withSlots } from "./slot-list.js";

interface SlotEditorProps {
  /** The composite's parts. */
  readonly nodes: readonly GraphNode[];
  readonly slots: CompositeSlots;
  readonly onChange: (slots: CompositeSlots) => void;
}

/** Chooses and names the inner slots that a composite shows. */
export function SlotEditor(props: SlotEditorProps): ReactNode {
  return (
    <>
      <h3>In-slots</h3>
      <SideEditor {...props} side="inputs" />
      <h3>Out-slots</h3>
      <SideEditor {...props} side="outputs" />
    </>
  );
}

/** The parts' slots on one side, by path. */
function useInnerSlots(parts: readonly GraphNode[], side: Side): Map<string, { slot: string; text: string }> {
  const { nodes, definitions } = useStore(useSession().graph);
  const labels = labelNodes(nodes);
  const inner = new Map<string, { slot: string; text: string }>();
  for (const { key, type: definition } of parts) {
    for (const [slot, type] of Object.entries(definitions.get(definition)?.[side] ?? {})) {
      inner.set(`${key}.${slot}`, { slot, text: `${labels.get(key)} · ${slot} (${typeName(type)})` });
    }
  }
  return inner;
}

function SideEditor({ nodes, slots, onChange, side }: SlotEditorProps & { side: Side }): ReactNode {
  const inner = useInnerSlots(nodes, side);
  const shown = listSlots(slots, side);
  const noun = side === "inputs" ? "in-slot" : "out-slot";
  // Every component has an out-slot "state" of its own.
  const taken = [...shown.map(({ name }) => name), ...(side === "outputs" ? ["state"] : [])];
  const change = (list: readonly ShownSlot[]): void => onChange(withSlots(slots, side, list));

  function rename(index: number, name: string): void {
    if (name === shown[index].name) return;
    if (name === "") throw new GuffError("bad-definition", "A slot needs a name.");
    if (side === "outputs" && taken.includes(name))
      throw new GuffError("bad-definition", "Another out-slot has that name.");
    change(shown.with(index, { ...shown[index], name }));
  }

  function add(path: string): void {
    change([...shown, { name: freeName(inner.get(path)!.slot, taken), path }]);
  }

  const hidden = [...inner].filter(([path]) => !shown.some((slot) => slot.path === path));
  return (
    <div className="slot-editor">
      {shown.map(({ name, path }, index) => {
        const text = inner.get(path)?.text ?? path;
        return (
          <div key={`${index} ${path}`} className="slot-editor-row">
            <DraftInput text={name} label={`Name of ${noun} ${name}`} onCommit={(next) => rename(index, next.trim())} />
            <span className="muted" title={text}>
              {text}
            </span>
            <button
              type="button"
              className="quiet"
              aria-label={`Remove ${noun} ${name}`}
              onClick={() => change(shown.toSpliced(index, 1))}
            >
              ×
            </button>
          </div>
        );
      })}
      <select
        aria-label={`Add an ${noun}`}
        value=""
        disabled={hidden.length === 0}
        onChange={(event) => add(event.target.value)}
      >
        <option value="" disabled>
          Add an {noun}…
        </option>
        {hidden.map(([path, { text }]) => (
          <option key={path} value={path}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
