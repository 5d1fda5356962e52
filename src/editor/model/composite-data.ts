import { partTypeName } from "../../components/composite.js";
import { definitionOf, FROM_DATA, type LoadedComposite } from "../../persistence/migrate-composites.js";
import type { SavedComposite, SavedRecord } from "../../components/saved-graph.js";
import { mapValues } from "../../core/records.js";
import { type Draft, type DraftComposite, type DraftNode, partKey, splitPath } from "./draft.js";

export function draftComposite(source: LoadedComposite): DraftComposite {
  const { name, doc, state } = source;
  const keyed = (path: string): string => partKey(name, path);
  const nodes = Object.entries(source.parts).map(([part, held]): [string, DraftNode] => [
    keyed(part),
    { type: partTypeName(held), config: held.config as SavedRecord, part },
  ]);
  const wires = source.wires.map(({ from: start, to: end, when, delay }, index) => {
    const [from, output] = splitPath(keyed(start));
    const [to, input] = splitPath(keyed(end));
    const key = keyed(`.wire${index}`);
    return [key, { key, from, output, to, input, when, delay }] as const;
  });
  return {
    name,
    doc,
    nodes: new Map(nodes),
    wires: new Map(wires),
    inputs: mapValues(source.inputs, (paths) => paths.map(keyed)),
    outputs: mapValues(source.outputs, keyed),
    config: mapValues(source.config, (paths) => paths.map(keyed)),
    state: state === undefined ? undefined : keyed(state),
    source,
  };
}

export function savedComposite(composite: DraftComposite): SavedComposite {
  const { name, doc, state, nodes } = composite;
  const named = (path: string): string => path.slice(partKey(name, "").length);
  return {
    name,
    ...(doc !== undefined && { doc }),
    parts: Object.fromEntries(Array.from(nodes, ([key, { type, config }]) => [named(key), { type, config }])),
    wires: Array.from(composite.wires.values(), ({ from, output, to, input, when, delay }) => ({
      from: `${named(from)}.${output}`,
      to: `${named(to)}.${input}`,
      ...(when !== undefined && { when }),
      ...(delay !== undefined && { delay }),
    })),
    inputs: mapValues(composite.inputs, (paths) => paths.map(named)),
    outputs: mapValues(composite.outputs, named),
    config: mapValues(composite.config, (paths) => paths.map(named)),
    ...(state !== undefined && { state: named(state) }),
  };
}

/** Loading prefers a definition in code to its copy in a save, so an edit to one would be lost. */
export function isInCode({ source }: DraftComposite): boolean {
  return source !== undefined && !source[FROM_DATA];
}

/** What a registry must be told, to go from one draft's composites to another's. */
export function redefinitions(from: Draft, to: Draft): Map<string, LoadedComposite | undefined> {
  const changes = new Map<string, LoadedComposite | undefined>();
  for (const name of from.composites.keys()) if (!to.composites.has(name)) changes.set(name, undefined);
  for (const [name, composite] of to.composites) {
    if (from.composites.get(name) === composite) continue;
    changes.set(name, composite.source ?? definitionOf(savedComposite(composite)));
  }
  return changes;
}
