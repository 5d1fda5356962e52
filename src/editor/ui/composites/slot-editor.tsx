import type { ReactNode } from "react";
import { typeName } from "../../../components/types/property-type.js";
import { GuffError } from "../../../core/errors.js";
import { freeName } from "../../model/draft.js";
import type { CompositeSlots, GraphNode } from "../../session.js";
import { DraftInput } from "../forms/draft-input.js";
import { labelNodes } from "../../node-labels.js";
import { useSession, useStore } from "../session-context.js";
import { listSlots, type ShownSlot, type Side, withSlots } from "./slot-list.js";

const WORDS = {
  inputs: { noun: "in-slot", add: "Add an in-slot" },
  outputs: { noun: "out-slot", add: "Add an out-slot" },
  config: { noun: "config key", add: "Add a config key" },
};

interface SlotEditorProps {
  /** The composite's parts. */
  readonly nodes: readonly GraphNode[];
  readonly slots: CompositeSlots;
  readonly onChange: (slots: CompositeSlots) => void;
}

/** Chooses and names what a composite shows of its parts: slots, config keys and a state. */
export function SlotEditor(props: SlotEditorProps): ReactNode {
  return (
    <>
      <h3>In-slots</h3>
      <SideEditor {...props} side="inputs" />
      <h3>Out-slots</h3>
      <SideEditor {...props} side="outputs" />
      <h3>Config</h3>
      <SideEditor {...props} side="config" />
      <h3>State</h3>
      <StateChoice {...props} />
    </>
  );
}

function StateChoice({ nodes: parts, slots, onChange }: SlotEditorProps): ReactNode {
  const { nodes, definitions } = useStore(useSession().graph);
  const labels = labelNodes(nodes);
  const hasStates = ({ type }: GraphNode): boolean => definitions.get(type)?.states.some(Boolean) ?? false;
  const choices = parts.filter((part) => hasStates(part) || part.key === slots.state);
  return (
    <div className="slot-editor">
      <select
        aria-label="Part whose state it shows"
        value={slots.state ?? ""}
        disabled={choices.length === 0}
        onChange={(event) => onChange({ ...slots, state: event.target.value || undefined })}
      >
        <option value="">None</option>
        {choices.map(({ key }) => (
          <option key={key} value={key}>
            That of {labels.get(key)}
          </option>
        ))}
      </select>
    </div>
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
  const { noun, add: prompt } = WORDS[side];
  // Every component has an out-slot "state" of its own.
  const taken = [...shown.map(({ name }) => name), ...(side === "outputs" ? ["state"] : [])];
  const change = (list: readonly ShownSlot[]): void => onChange(withSlots(slots, side, list));

  function rename(index: number, name: string): void {
    if (name === shown[index].name) return;
    if (name === "") throw new GuffError("bad-edit", `The ${noun} needs a name.`);
    if (side === "outputs" && taken.includes(name)) throw new GuffError("bad-edit", "Another out-slot has that name.");
    change(shown.with(index, { ...shown[index], name }));
  }

  function add(path: string): void {
    const name = freeName(inner.get(path)!.slot, (each) => taken.includes(each));
    change([...shown, { name, path }]);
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
      <select aria-label={prompt} value="" disabled={hidden.length === 0} onChange={(event) => add(event.target.value)}>
        <option value="" disabled>
          {prompt}…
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
