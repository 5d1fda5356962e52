import type { Definition } from "../../components/definition.js";
import { labelNodes } from "../node-labels.js";
import type { GraphNode, GraphView, PaletteEntry } from "../session.js";
import { unusedComposites } from "./composite-edits.js";
import { type DraftNode, filterMap, keepIfSame, sameData, sheetAt } from "./draft.js";
import type { GraphSource } from "./host.js";
import { slotsOf } from "./slot-edits.js";
import type { Workbench } from "./workbench.js";

/** Turns the draft into what the canvas shows, keeping every object that has not changed. */
export class Viewer {
  #view: GraphView | undefined;
  #registered: readonly Definition[] = [];

  look(bench: Workbench): GraphView {
    const last = this.#view;
    const { sheet, path, history } = bench;
    const composite = path.length > 0 ? bench.draft.composites.get(path.at(-1)!) : undefined;
    const slots = composite && slotsOf(composite);
    const wires = [...sheet.wires.values()];
    const nodes = this.#nodes(bench);
    const notes = filterMap(bench.draft.notes, (note) => note.composite === path.at(-1));
    const misfits = [...bench.draft.misfits.values()];
    const definitions = this.#definitions(bench);
    const view: GraphView = {
      nodes: last && sameItems(last.nodes, nodes) ? last.nodes : nodes,
      wires: last && sameItems(last.wires, wires) ? last.wires : wires,
      notes: last ? keepIfSame(last.notes, notes) : notes,
      misfits: last && sameItems(last.misfits, misfits) ? last.misfits : misfits,
      definitions,
      palette: definitions === last?.definitions ? last.palette : paletteOf(definitions, bench.host.source),
      path: reuse(last?.path, path),
      uses: reuse(last?.uses, labelUses(bench)),
      slots: reuse(last?.slots, slots),
      fixed: bench.fixed,
      unused: reuse(last?.unused, unusedComposites(bench)),
      deleted: reuse(last?.deleted, bench.host.source?.deleted() ?? []),
      undo: history.done.at(-1)?.label,
      redo: history.undone.at(-1)?.label,
    };
    this.#view = last && sameItems(Object.values(last), Object.values(view)) ? last : view;
    return this.#view;
  }

  #nodes(bench: Workbench): GraphNode[] {
    const known = new Map(this.#view?.nodes.map((node) => [node.key, node]));
    const catalogue = bench.catalogue();
    const wholeConfig = ({ type, config, part }: DraftNode): GraphNode["config"] =>
      part === undefined ? config : catalogue.readConfig(type, config, () => false);

    return Array.from(bench.sheet.nodes, ([key, node]) => {
      const last = known.get(key);
      const component = bench.wholeComponent(key);
      const { source } = bench.host;
      return reuse(last, {
        key,
        type: node.type,
        name: node.part ?? node.name ?? (component && bench.host.name?.(component)),
        config: reuse(last?.config, wholeConfig(node)),
        position: bench.draft.positions.get(key),
        placeholder: node.placeholder ?? false,
        locked: bench.lockOn(key),
        ...(source &&
          node.part === undefined && {
            added: node.added ?? false,
            removed: !component && !source.isMirror,
            pose: node.pose,
            mapConfig: source.mapConfigOf(key),
          }),
      });
    });
  }

  #definitions({ binding }: Workbench): GraphView["definitions"] {
    const last = this.#view?.definitions;
    const registered = [...binding.graph.registry.definitions.values()];
    if (last && sameItems(registered, this.#registered)) return last;
    this.#registered = registered;
    return new Map(binding.manager.describe().map((each) => [each.name, reuse(last?.get(each.name), each)]));
  }
}

function paletteOf(definitions: GraphView["definitions"], source: GraphSource | undefined): PaletteEntry[] {
  const offered = [...(source?.offers.values() ?? [])].filter(({ entry }) => !definitions.has(entry.name));
  const ranked = [
    ...Array.from(definitions.values(), (entry) => ({ entry, rank: source ? source.rankOf(entry.name) : 0 })),
    ...offered.map(({ entry }) => ({ entry, rank: 0 })),
  ];
  return ranked
    .filter(({ rank }) => rank !== undefined)
    .sort((a, b) => a.rank! - b.rank! || a.entry.name.localeCompare(b.entry.name))
    .map(({ entry }) => entry);
}

function labelUses({ draft, path, opened, binding, host }: Workbench): string[] {
  return path.map((_, depth) => {
    const nodes = Array.from(sheetAt(draft, path[depth - 1]).nodes, ([key, { type, part, name }]) => {
      const component = part === undefined ? binding.cellOf(key)?.self : undefined;
      return { key, type, name: part ?? name ?? (component && host.name?.(component)) };
    });
    return labelNodes(nodes).get(opened[depth])!;
  });
}

function reuse<Value>(old: Value | undefined, next: Value): Value {
  return old !== undefined && sameData(old, next) ? old : next;
}

function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
