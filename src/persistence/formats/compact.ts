import type { SavedComponent, SavedComposite, SavedGraph, SavedRecord } from "../../components/saved-graph.js";

/** The graph without the empty collections and first versions, which loading fills in. */
export function compactGraph(graph: SavedGraph): SavedRecord {
  return withoutEmpty({
    ...graph,
    composites: graph.composites.map(compactComposite),
    components: graph.components.map(compactComponent),
  });
}

function compactComposite(composite: SavedComposite): SavedRecord {
  // Parts start and tick in their order, which a program that sorts keys would change in a record.
  const parts = Object.entries(composite.parts).map(([name, part]) => withoutEmpty({ name, ...part }));
  return withoutEmpty({ ...composite, parts });
}

function compactComponent(component: SavedComponent): SavedRecord {
  return withoutEmpty({ ...component, version: component.version === 1 ? undefined : component.version });
}

function withoutEmpty(fields: object): SavedRecord {
  const result: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(fields)) {
    const isEmpty = typeof value === "object" ? isEmptyCollection(value) : value === undefined;
    if (!isEmpty) result[key] = value;
  }
  return result as SavedRecord;
}

function isEmptyCollection(collection: object): boolean {
  return (Array.isArray(collection) ? collection : Object.keys(collection)).length === 0;
}
