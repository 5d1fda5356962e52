import { CONTENTS, type Resource, Scope } from "../../core/scope.js";
import type { GameNode } from "../../game/runtime.js";

/** Something that a scope holds, and how many it holds of the like. */
export interface Holding {
  readonly name: string;
  readonly count: number;
}

export interface Owner {
  readonly name: string;
  readonly depth: number;
  readonly status: "active" | "covered" | "loading";
  readonly holdings: readonly Holding[];
}

/** The tree of states, each group before its stack, with all that each state owns. */
export function listOwners(root: GameNode): Owner[] {
  return root.flatten().map((node) => {
    const entered = node.covered ? "covered" : "active";
    const status = node.phase === "entered" ? entered : "loading";
    return { name: node.name, depth: node.depth, status, holdings: listHoldings(node.scope) };
  });
}

export function listHoldings(scope: Scope): Holding[] {
  const counts = new Map<string, number>();
  for (const name of namesOf(scope[CONTENTS])) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Array.from(counts, ([name, count]) => ({ name, count })).sort((a, b) => a.name.localeCompare(b.name));
}

/** A scope with a label is one asset. Any other is only a part of its owner. */
function namesOf(resources: readonly Resource[]): string[] {
  return resources.flatMap((resource) => {
    if (resource instanceof Scope) return resource.label ?? namesOf(resource[CONTENTS]);
    const kind = resource.constructor?.name ?? "Object";
    const name = "name" in resource && typeof resource.name === "string" ? resource.name : "";
    return `${kind === "Object" ? "resource" : kind} ${name}`.trim();
  });
}
