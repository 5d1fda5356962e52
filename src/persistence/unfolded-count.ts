import { LIMITS } from "../core/limits.js";
import type { Blueprint } from "../components/runtime/blueprint.js";
import type { Graph } from "../components/runtime/graph.js";
import { within } from "../components/runtime/within.js";
import { tooLarge } from "./refusals.js";
import type { SavedComponent } from "../components/saved-graph.js";

/** The saved parts of each composite, by its id and then their names. */
type SavedParts = ReadonlyMap<number, ReadonlyMap<string, SavedComponent>>;

/** Comes before any is built: a file may leave out a composite's parts, so a few lines can stand for millions. */
export function checkUnfoldedCount(
  { registry, cells }: Graph,
  components: readonly SavedComponent[],
  parts: SavedParts,
): void {
  const sizes = new Map<string, number>();

  function sizeOf({ name, composite }: Blueprint): number {
    let size = sizes.get(name);
    if (size !== undefined) return size;
    size = 1;
    for (const part of composite?.parts.values() ?? []) size += sizeOf(part.blueprint);
    sizes.set(name, size);
    return size;
  }

  /** A placeholder has the parts that the file gives it. */
  function sizeOfPlaceholder(saved: SavedComponent): number {
    const found = [saved];
    for (const { id } of found) {
      for (const part of parts.get(id)?.values() ?? []) found.push(part);
    }
    return found.length;
  }

  function sizeOfSaved(saved: SavedComponent): number {
    const isPlaceholder = !sizes.has(saved.type) && registry.missing(saved.type).length > 0;
    return isPlaceholder ? sizeOfPlaceholder(saved) : sizeOf(registry.blueprintOf(saved.type));
  }

  let count = cells.size;
  for (const [index, saved] of components.entries()) {
    if (saved.parent !== undefined) continue;
    const place = `components[${index}]`;
    count += within(place, () => sizeOfSaved(saved));
    if (count > LIMITS.savedComponents) throw tooLarge(place, LIMITS.savedComponents, "components, with their parts");
  }
}
