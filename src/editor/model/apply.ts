import { restoreComponents } from "../../persistence/restore.js";
import type { SavedEvent } from "../../components/saved-graph.js";
import { readConfig } from "../../components/runtime/blueprint.js";
import { getOwn } from "../../core/records.js";
import type { Binding } from "./binding.js";
import { redefinitions } from "./composite-data.js";
import { type Draft, type DraftNode, sameData } from "./draft.js";
import type { Change, Host } from "./host.js";
import { mapRefs, refsIn } from "./refs.js";

export interface ApplyOptions {
  readonly host: Pick<Host, "create" | "remove">;
  /** The timers and delayed messages that loaded nodes came with. */
  readonly pending: readonly SavedEvent[];
  /** Nothing has run yet, so a node whose config changes can start again with it. */
  readonly restarts?: boolean;
}

type Entry = readonly [key: string, node: DraftNode];

/** Changes a manager from one checked draft to another. All that the two share runs on undisturbed. */
export function applyDraft(binding: Binding, from: Draft, to: Draft, options: ApplyOptions): Change[] {
  return new Application(binding, from, to, options).run();
}

class Application {
  readonly #binding: Binding;
  readonly #from: Draft;
  readonly #to: Draft;
  readonly #options: ApplyOptions;
  readonly #changes: Change[] = [];

  constructor(binding: Binding, from: Draft, to: Draft, options: ApplyOptions) {
    this.#binding = binding;
    this.#from = from;
    this.#to = to;
    this.#options = options;
  }

  run(): Change[] {
    const stale = this.#binding.graph.registry.redefine(redefinitions(this.#from, this.#to));
    const leaving = new Set([...this.#from.nodes.keys()].filter((key) => this.#leaves(key, stale)));
    const arriving = [...this.#to.nodes].filter(([key]) => leaving.has(key) || !this.#from.nodes.has(key));

    this.#disconnect(leaving);
    for (const key of leaving) this.#remove(key);
    const unstarted = this.#create(arriving);
    this.#configure(new Set(arriving.map(([key]) => key)));
    // As in code, a component starts before it has wires.
    for (const key of unstarted) this.#binding.graph.start(this.#binding.cellOf(key)!);
    this.#connect();
    return this.#changes;
  }

  #leaves(key: string, stale: ReadonlySet<string>): boolean {
    const [before, after] = [this.#from.nodes.get(key)!, this.#to.nodes.get(key)];
    if (!after || stale.has(after.type)) return true;
    if (before === after || (before.saved && after.saved) || !this.#options.restarts) return false;
    const family = this.#binding.cellOf(key)?.family() ?? [];
    return family.some(({ blueprint }) => blueprint.start !== undefined);
  }

  #disconnect(leaving: ReadonlySet<string>): void {
    const { connections, manager } = this.#binding;
    const going = new Set([...this.#from.wires.keys()].filter((key) => !this.#to.wires.has(key)));
    // A source delivers in the order that it was wired, so the wires after a new one are made again.
    const rewired = new Set<string>();
    for (const [key, wire] of this.#to.wires) {
      if (this.#from.wires.get(key) !== wire || leaving.has(wire.from) || leaving.has(wire.to)) rewired.add(wire.from);
      if (rewired.has(wire.from)) going.add(key);
    }
    for (const key of going) {
      const connection = connections.get(key);
      connections.delete(key);
      if (connection && manager.disconnect(connection)) this.#changes.push({ kind: "disconnect", connection });
    }
  }

  #remove(key: string): void {
    const cell = this.#binding.cellOf(key);
    if (!cell) return;
    const { host } = this.#options;
    if (host.remove) host.remove(cell.self);
    else this.#binding.graph.remove(cell);
    this.#changes.push({ kind: "remove", component: cell.self });
  }

  /** Gives the keys of those that have yet to start. */
  #create(arriving: readonly Entry[]): string[] {
    const binding = this.#binding;
    const { host } = this.#options;
    const unstarted: string[] = [];
    for (const [key, node] of arriving) {
      if (node.saved) continue;
      const blueprint = binding.graph.registry.blueprintOf(node.type);
      if (host.create) {
        binding.tie(key, host.create(node.type, readConfig(blueprint, node.config, binding.reading)));
      } else {
        binding.graph.build(blueprint, blueprint.config.default, binding.idOf(key));
        unstarted.push(key);
      }
    }
    this.#restore(arriving);
    for (const [key] of arriving) {
      const cell = binding.cellOf(key);
      if (cell) this.#changes.push({ kind: "add", component: cell.self });
    }
    return unstarted;
  }

  #restore(arriving: readonly Entry[]): void {
    const saved = arriving.flatMap(([, node]) => node.saved ?? []);
    if (saved.length === 0) return;
    const ids = new Set(saved.map(({ id }) => id));
    const pending = this.#options.pending.filter(({ component }) => ids.has(component));
    restoreComponents(this.#binding.graph, saved, pending);
  }

  #configure(arrived: ReadonlySet<string>): void {
    const binding = this.#binding;
    for (const [key, node] of this.#to.nodes) {
      const cell = binding.cellOf(key);
      if (!cell || node.placeholder) continue;
      const { blueprint } = cell;
      const before = arrived.has(key) ? undefined : this.#from.nodes.get(key);
      if (before === node && !refsIn(blueprint, node.config).some((ref) => arrived.has(ref))) continue;
      binding.graph.prepareConfig(blueprint, readConfig(blueprint, node.config, binding.reading))(cell);

      if (!before || before === node) continue;
      const changed = Object.entries(node.config).filter(
        ([name, value]) => !sameData(value, getOwn(before.config, name)),
      );
      const config = mapRefs(blueprint, Object.fromEntries(changed), (ref) => binding.idOf(String(ref)));
      this.#changes.push({ kind: "configure", component: cell.self, config });
    }
  }

  #connect(): void {
    const binding = this.#binding;
    for (const [key, wire] of this.#to.wires) {
      if (binding.connections.has(key) || binding.spent.has(key)) continue;
      const [from, to] = [binding.cellOf(wire.from), binding.cellOf(wire.to)];
      // One that has removed itself in a trial run is still in the draft.
      if (!from || !to) continue;
      const connection = binding.graph.connect({ ...wire, from, to });
      binding.connections.set(key, connection);
      this.#changes.push({ kind: "connect", connection });
    }
  }
}
