import type { Component } from "../../components/component.js";
import type { ComponentManager } from "../../components/manager.js";
import { captureIdleGraph } from "../../persistence/capture.js";
import type { SavedGraph } from "../../components/saved-graph.js";
import type { Cell } from "../../components/runtime/cell.js";
import { GuffError } from "../../core/errors.js";
import { applyDraft } from "./apply.js";
import { Binding } from "./binding.js";
import { Catalogue } from "./catalogue.js";
import { isInCode } from "./composite-data.js";
import { changeEach, type Draft, type DraftNode, EMPTY_DRAFT, type Place, type Sheet, sheetAt } from "./draft.js";
import { followManager, leftBySource } from "./follow.js";
import { History, replay } from "./history.js";
import type { Change, Host } from "./host.js";
import { firstDraft, withLayout } from "./layout.js";
import { authoredGraph, isAsStarted, type Origin, resetManager, withSavedStates } from "./trial.js";

/** What a closed editor leaves with a game's manager, so that the next one can still undo its edits. */
const LEFT_BEHIND = new WeakMap<ComponentManager, Pick<Workbench, "binding" | "history" | "draft">>();

/** Holds the draft, its history and the open composites, and keeps the manager in step with them. */
export class Workbench {
  readonly binding: Binding;
  readonly host: Host;
  readonly history: History;
  draft: Draft;
  /** The nodes that have been opened, outermost first. */
  opened: readonly string[] = [];

  /** A game has none: there the manager is the truth, and the draft follows it. */
  readonly #origin: Origin | undefined;
  readonly #onChange: () => void;
  /** The types that were registered at first, in their order. */
  readonly #firstTypes: readonly string[];

  constructor(manager: ComponentManager, host: Host, onChange: () => void) {
    const earlier = LEFT_BEHIND.get(manager);
    LEFT_BEHIND.delete(manager);
    this.binding = earlier?.binding ?? new Binding(manager);
    this.history = earlier?.history ?? new History();
    this.host = host;
    this.#onChange = onChange;
    this.#firstTypes = [...this.binding.graph.registry.definitions.keys()];
    // Another tab may have changed the layout since.
    const first = earlier
      ? { ...earlier.draft, ...(host.layout && { notes: firstDraft(host).notes }) }
      : firstDraft(host);
    this.draft = withLayout(followManager(this.binding, first, host.source), EMPTY_DRAFT, this.binding, host);
    if (host.clock) return;
    const { ticks, nextId, pending } = captureIdleGraph(manager);
    this.#origin = { ticks, nextId, pending };
    this.draft = withSavedStates(this.binding, this.draft);
  }

  dispose(): void {
    const { binding, history, draft } = this;
    if (this.host.clock) LEFT_BEHIND.set(binding.manager, { binding, history, draft });
  }

  /** The types of the open nodes, as far as they still exist. */
  get path(): string[] {
    const path: string[] = [];
    for (const key of this.opened) {
      const type = sheetAt(this.draft, path.at(-1)).nodes.get(key)?.type;
      if (type === undefined) break;
      path.push(type);
    }
    return path;
  }

  get place(): Place {
    return this.path.at(-1);
  }

  get sheet(): Sheet {
    return sheetAt(this.draft, this.place);
  }

  /** Why nothing can be added to or removed from the open sheet, if so. */
  get fixed(): string | undefined {
    const { place } = this;
    if (place === undefined || !isInCode(this.draft.composites.get(place)!)) return this.host.fixed;
    return `${place} is defined in code: change it there.`;
  }

  catalogue(next = this.draft): Catalogue {
    return new Catalogue(this.binding.manager, this.draft, next);
  }

  node(key: string): DraftNode {
    const node = this.sheet.nodes.get(key);
    if (!node) throw new GuffError("bad-edit", `There is no node "${key}" here.`);
    return node;
  }

  cellOf(key: string): Cell | undefined {
    const [whole, ...inner] = [...this.opened, key];
    let cell = this.binding.cellOf(whole);
    for (const part of inner) cell = cell?.parts?.get(part.slice(part.indexOf("/") + 1));
    return cell;
  }

  /** The `targetname` or the like, which only whole components have. */
  wholeComponent(key: string): Component | undefined {
    return this.opened.length === 0 ? this.binding.cellOf(key)?.self : undefined;
  }

  lockOn(key: string): string | undefined {
    if (this.opened.length > 0) return this.fixed;
    const component = this.wholeComponent(key);
    return component && this.host.locked?.(component);
  }

  open(nodes: readonly string[]): void {
    this.opened = nodes;
    this.#publish();
  }

  /** Catches up with what a game has done. */
  refresh(): void {
    if (this.#origin) return;
    const followed = followManager(this.binding, this.draft, this.host.source);
    if (followed !== this.draft) this.draft = withLayout(followed, this.draft, this.binding, this.host);
    this.#publish();
  }

  /** Makes a draft the present one, as a step to undo unless it has no label. */
  commit(label: string | undefined, next: Draft): void {
    const before = this.draft;
    const catalogue = this.catalogue(next);
    const nodes = changeEach(next.nodes, (node) =>
      !node.placeholder && catalogue.stale.has(node.type) ? this.#renewed(node, catalogue) : node,
    );
    const { source } = this.host;
    const after = source ? source.complete(before, { ...next, nodes }) : { ...next, nodes };
    const changes = this.#apply(after, catalogue);
    if (label !== undefined) this.history.record({ label, before, after, opened: this.opened });
    this.#announce(before, changes, label === undefined);
  }

  travel(direction: "undo" | "redo"): void {
    const { done, undone } = this.history;
    const [source, destination] = direction === "undo" ? [done, undone] : [undone, done];
    const step = source.at(-1);
    if (!step) return;
    const before = this.draft;
    const [from, to] = direction === "undo" ? [step.after, step.before] : [step.before, step.after];
    const next = replay(before, from, to, this.host.source?.authored());
    const changes = this.#apply(next, this.catalogue(next));
    destination.push(source.pop()!);
    this.opened = step.opened;
    this.#announce(before, changes);
  }

  /** Whether a loaded node has done nothing but start. */
  isAsStarted(key: string): boolean {
    const origin = this.#origin;
    return origin !== undefined && this.opened.length === 0 && isAsStarted(this.binding, this.draft, key, origin);
  }

  reset(): void {
    if (this.#origin) resetManager(this.binding, this.draft, this.#origin);
  }

  authored(): SavedGraph {
    if (this.#origin) return authoredGraph(this.binding, this.draft, this.#origin);
    return captureIdleGraph(this.binding.manager);
  }

  /** A use of a changed composite. It drops its saved parts, and follows the defaults that it had not departed from. */
  #renewed(node: DraftNode, catalogue: Catalogue): DraftNode {
    const { type } = node;
    const own = this.draft.composites.has(type) ? this.catalogue().withoutDefaults(type, node.config) : node.config;
    return { ...node, config: catalogue.readConfig(type, own, () => true), saved: undefined };
  }

  #apply(next: Draft, catalogue: Catalogue): Change[] {
    const { binding, draft, host } = this;
    let changes: Change[] = [];
    if (!differInLayoutOnly(draft, next)) {
      catalogue.check(draft, next);
      const pending = this.#origin?.pending ?? [];
      const restarts = binding.manager.ticks === this.#origin?.ticks;
      host.source?.apply(draft, next);
      const present = host.source ? leftBySource(binding, draft, next, host.source) : draft;
      try {
        changes = applyDraft(binding, present, next, { host, pending, restarts });
      } catch (error) {
        // Only a user's code can fail by now, such as a `start` handler.
        applyDraft(binding, next, present, { host, pending, restarts });
        throw error;
      }
    }
    if (next.composites !== draft.composites) this.#orderTypes(next);
    this.draft = next;
    return changes;
  }

  /** A save lists composites as they are registered, so one that an undo brings back must go where it was. */
  #orderTypes({ composites }: Draft): void {
    const { definitions } = this.binding.graph.registry;
    for (const name of new Set([...this.#firstTypes, ...composites.keys()])) {
      const definition = definitions.get(name);
      if (definition && definitions.delete(name)) definitions.set(name, definition);
    }
  }

  #announce(before: Draft, changes: readonly Change[], automatic = false): void {
    this.#publish();
    this.host.edited?.({ changes, layoutOnly: differInLayoutOnly(before, this.draft), automatic });
  }

  #publish(): void {
    this.opened = this.opened.slice(0, this.path.length);
    this.#onChange();
  }
}

function differInLayoutOnly(a: Draft, b: Draft): boolean {
  return a.nodes === b.nodes && a.wires === b.wires && a.composites === b.composites;
}
