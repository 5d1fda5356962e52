import type { GraphNode } from "./session.js";

/** A name for each node that tells it from the others: "Valve", "Tube 1", "Tube 2". */
export function labelNodes(nodes: readonly Pick<GraphNode, "key" | "name" | "type">[]): Map<string, string> {
  const totals = new Map<string, number>();
  const numbered = nodes.map(({ key, name, type }) => {
    const title = name ?? type;
    const number = (totals.get(title) ?? 0) + 1;
    totals.set(title, number);
    return { key, title, number };
  });
  return new Map(
    numbered.map(({ key, title, number }) => [key, totals.get(title) === 1 ? title : `${title} ${number}`]),
  );
}
