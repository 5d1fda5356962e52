import { lazy, type ReactNode, Suspense, use } from "react";
import type { SavedRecord, SavedValue } from "../../../components/saved-graph.js";
import type { PropertyType } from "../../../components/types/property-type.js";
import { t } from "../../../components/types/t.js";
import { getOwn } from "../../../core/records.js";
import { labelNodes } from "../../node-labels.js";
import type { GraphNode } from "../../session.js";
import { useFrame, useSession, useStore } from "../session-context.js";
import { defaultOf, isDefault } from "./defaults.js";
import { DraftInput } from "./draft-input.js";
import { Labelled } from "./labelled.js";
import { PlacingNote, PoseForm } from "./pose-form.js";
import { PreviewButton, usePreview } from "./preview-button.js";
import { ValueField } from "./value-field.js";
import { ViewToolsContext } from "./view-tools-context.js";

const NAME = t.string();

// Whatever is imported from a sequence brings the world and three.js along, which most graph files never need.
const STEP_TYPE = "guff:step";
const StepsField = lazy(async () => ({ default: (await import("./steps-field.js")).StepsField }));

export function NodeForm({ node }: { node: GraphNode }): ReactNode {
  const { graph, edits } = useSession();
  const { attempt } = useFrame();
  const definition = useStore(graph).definitions.get(node.type);
  const placer = use(ViewToolsContext)?.placer;
  if (node.placeholder || !definition) return <PlaceholderForm node={node} />;

  const fields = Object.entries(definition.config);
  return (
    <>
      <Heading node={node} />
      {placer && <PlacingNote placer={placer} />}
      {definition.doc && <p className="muted">{definition.doc}</p>}
      {node.locked && <p className="form-note">{node.locked}</p>}
      {node.removed && <p className="form-note">The game has removed it. Your edits hold when the level next loads.</p>}
      {node.added && (
        <Labelled name="name" type={NAME}>
          <DraftInput text={node.name!} label="name" onCommit={(name) => edits.rename(node.key, name)} />
        </Labelled>
      )}
      <PreviewButton node={node.key} />
      {definition.composite && (
        <button type="button" onClick={() => attempt(() => edits.open(node.key))}>
          Open composite
        </button>
      )}
      {fields.length > 0 && <h3>Config</h3>}
      <fieldset disabled={node.locked !== undefined}>
        {fields.map(([name, type]) => (
          <ConfigField key={name} node={node} name={name} type={type} />
        ))}
      </fieldset>
      {node.pose && <PoseForm node={node.key} pose={node.pose} />}
    </>
  );
}

function Heading({ node }: { node: GraphNode }): ReactNode {
  const { nodes } = useStore(useSession().graph);
  return (
    <h2>
      {labelNodes(nodes).get(node.key)} {node.name !== undefined && <small className="muted">{node.type}</small>}
    </h2>
  );
}

function ConfigField({ node, name, type }: { node: GraphNode; name: string; type: PropertyType }): ReactNode {
  const { edits } = useSession();
  const { attempt } = useFrame();
  const value = getOwn(node.config, name);
  const change = (next: SavedValue): void => attempt(() => edits.configure(node.key, { [name]: next }));
  const inMap = getOwn(node.mapConfig, name);
  const usual = inMap === undefined ? defaultOf(type) : inMap;
  const changed = value !== undefined && !isDefault(type, value, usual);
  const playing = usePreview(node.key)?.step;
  return (
    <Labelled
      name={name}
      type={type}
      onReset={changed ? () => change(usual) : undefined}
      resetsTo={inMap === undefined ? undefined : "the map's value"}
    >
      {type.of?.name === STEP_TYPE ? (
        <Suspense>
          <StepsField type={type} value={(value ?? usual) as SavedRecord[]} playing={playing} onChange={change} />
        </Suspense>
      ) : (
        <ValueField type={type} value={value} label={name} onChange={change} />
      )}
    </Labelled>
  );
}

function PlaceholderForm({ node }: { node: GraphNode }): ReactNode {
  return (
    <>
      <Heading node={node} />
      <p className="form-note">No definition has this name. Its config, data and wires are kept as they are.</p>
      <pre className="mono">{JSON.stringify(node.config, undefined, 2)}</pre>
    </>
  );
}
