import { LIMITS } from "../../core/limits.js";
import type { Blueprint } from "../runtime/blueprint.js";
import type { Graph } from "../runtime/graph.js";
import { within } from "../runtime/within.js";
import { tooLarge } from "./refusals.js";
import type { SavedComponent } from "./saved-graph.js";

/** Comes before any is built: a file may leave out a composite's parts, so a few lines can stand for millions. */
export function checkUnfoldedCount({ registry, cells }: Graph, components: readonly SavedComponent[]): void {
  const sizes = new Map<string, number>();

  function sizeOf({ name, composite }: Blueprint): number {
    let size = sizes.get(name);
    if (size !== undefined) return size;
    size = 1;
    for (const part of composite?.parts.values() ?? []) size += sizeOf(part.blueprint);
    sizes.set(name, size);
    return size;
  }

  function sizeOfType(type: string): number {
    if (!sizes.has(type)) {
      const isPlaceholder = registry.missing(type).length > 0;
      sizes.set(type, isPlaceholder ? 1 : sizeOf(registry.blueprintOf(type)));
    }
    return sizes.get(type)!;
  }

  let count = cells.size;
  for (const [index, { type, parent }] of components.entries()) {
    if (parent !== undefined) continue;
    const place = `components[${index}]`;
    count += within(place, () => sizeOfType(type));
    if (count > LIMITS.savedComponents) throw tooLarge(place, LIMITS.savedComponents, "components, with their parts");
  }
}
