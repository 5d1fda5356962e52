import type { Component } from "../../components/component.js";
import type { ComponentManager } from "../../components/manager.js";
import type { Cell } from "../../components/runtime/cell.js";
import { createDebugger } from "../debugger/create-debugger.js";
import { sameData } from "./draft.js";
import { createEdits } from "./edits.js";
import type { Host, HostedSession } from "./host.js";
import { layoutOf } from "./layout.js";
import { createStore } from "./store.js";
import { Viewer } from "./view.js";
import { Workbench } from "./workbench.js";

/** A manager does not announce its rewiring, so that games pay nothing for it: an open editor looks instead. */
const FOLLOW_MILLISECONDS = 250;

export function createSession({ manager, host = {} }: { manager: ComponentManager; host?: Host }): HostedSession {
  const viewer = new Viewer();
  const bench = new Workbench(manager, host, () => {
    graph.set(viewer.look(bench));
    select(selection.get());
  });
  const graph = createStore(viewer.look(bench));
  const selection = createStore<readonly string[]>([]);

  function select(keys: readonly string[]): void {
    const { nodes, wires } = bench.sheet;
    const shown = [...new Set(keys)].filter((key) => nodes.has(key) || wires.has(key) || graph.get().notes.has(key));
    if (!sameData(shown, selection.get())) selection.set(shown);
  }

  const componentOf = (key: string): Component | undefined => bench.cellOf(key)?.self;
  const reset = host.clock ? undefined : (): void => bench.reset();
  const refresh = (): void => bench.refresh();
  const fedBySpentWires = (): Cell[] => {
    const { binding, draft } = bench;
    return [...draft.wires.values()].flatMap(({ key, to }) => (binding.spent.has(key) && binding.cellOf(to)) || []);
  };
  const debug = createDebugger({
    manager: () => manager,
    graph,
    componentOf,
    control: host.clock,
    reset,
    refresh,
    fedBySpentWires,
  });
  const following = host.clock && setInterval(() => bench.refresh(), FOLLOW_MILLISECONDS);

  return {
    graph,
    edits: createEdits(bench),
    debug,
    selection,
    select,
    componentOf,
    keyOf: (component) => keyOf(bench, component),
    authored: () => bench.authored(),
    layout: () => layoutOf(bench.draft, bench.binding, host),
    refresh: () => bench.refresh(),
    dispose() {
      clearInterval(following);
      debug.dispose();
      bench.dispose();
    },
  };
}

function keyOf(bench: Workbench, component: Component): string | undefined {
  const holders = new Set<Cell | undefined>();
  for (let cell = bench.binding.graph.cells.get(component.id); cell; cell = cell.parent) holders.add(cell);
  return [...bench.sheet.nodes.keys()].find((key) => holders.has(bench.cellOf(key)));
}
