// A game is a tree of states. Each entry into a state is a `StateNode`, with a scope that owns what the state loads.
// A group's children form a stack, of which only the top is active. A change loads the new state while the old one
// still lives, then exits the old and enters the new. The `Loop` (loop.ts) runs no tick during a load. Nothing here
// knows of drawing or devices: the game supplies those as the machine's `StateHost`.
import { GuffError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { describeChoices } from "../core/suggest.js";
import type { StateEvents } from "./state-events.js";
import { type StateClasses, StateNode } from "./state-node.js";

/** What the machine needs from the game that it runs in. */
export interface StateHost<S, C> {
  /** The services that a new state's constructor is handed. */
  contextFor(node: StateNode<S, C>): C;
  /** A group's states; undefined for a plain state. */
  statesOf(state: S): StateClasses<S, C> | undefined;
  /** Told when a load begins, and when it has ended either way. */
  setLoading(loading: boolean): void;
  /** Told when a state has been entered, covered or uncovered, before the state itself is. */
  nodeChanged(node: StateNode<S, C>): void;
  report(error: unknown): void;
}

/** The first state to enter in a group, when it is not the first one listed. */
export interface Entry {
  name?: string;
  args?: unknown;
}

interface Request<S, C> {
  kind: "change" | "push" | "pop" | "load";
  /** For a load, the state that it is for. */
  group: StateNode<S, C>;
  name: string;
  args?: unknown;
  load?: () => Promise<void>;
}

/**
 * Runs a tree of states. Requests apply from a microtask, which is what keeps them out of every callback.
 * What a state throws goes to the host, and never leaves a transition half done.
 */
export class StateMachine<S extends StateEvents, C> {
  readonly root: StateNode<S, C>;
  /** Every entered state, in drawing order. Replaced, never edited, so that it is safe to loop over. */
  nodes: readonly StateNode<S, C>[] = [];

  readonly #host: StateHost<S, C>;
  readonly #requests: Request<S, C>[] = [];
  #draining: Promise<void> | undefined;
  #incoming: StateNode<S, C> | undefined;
  #stopWaiting: (() => void) | undefined;

  constructor(Root: new (context: C) => S, host: StateHost<S, C>) {
    this.#host = host;
    this.root = new StateNode("master");
    this.root.state = new Root(host.contextFor(this.root));
    this.root.phase = "entered";
  }

  /** Whether a request is waiting or loading. No tick may run while it is. */
  get busy(): boolean {
    return this.#draining !== undefined;
  }

  /** The innermost active state. */
  get top(): StateNode<S, C> | undefined {
    return this.nodes.findLast((node) => node.active && node !== this.root);
  }

  /** Resolves when every request has been applied, or the machine is disposed. */
  async settled(): Promise<void> {
    while (this.#draining && this.root.phase !== "ended") await this.#draining;
  }

  start({ name, args }: Entry): void {
    this.request(this.root, "change", name ?? this.#firstName(this.root), args);
  }

  /** Queues a change or a push for the nearest group that knows the name. */
  request(from: StateNode<S, C>, kind: "change" | "push", name: string, args?: unknown): void {
    const groups = from.lineage();
    const group = groups.find((candidate) => Object.hasOwn(this.#statesOf(candidate), name));
    if (!group) {
      const known = new Set(groups.flatMap((candidate) => Object.keys(this.#statesOf(candidate))));
      throw new GuffError("unknown-state", `There is no state "${name}". ${describeChoices(name, known)}`);
    }
    this.#enqueue({ kind, group, name, args });
  }

  requestPop(group: StateNode<S, C>): void {
    this.#enqueue({ kind: "pop", group, name: "" });
  }

  /** Queues a load for a state that stays, such as its world's next level. */
  requestLoad(node: StateNode<S, C>, load: () => Promise<void>): void {
    this.#enqueue({ kind: "load", group: node, name: node.name, load });
  }

  /** Calls an event on every active state, groups first. */
  send<E extends keyof StateEvents>(event: E, ...args: Parameters<Required<StateEvents>[E]>): void {
    for (const node of this.nodes) {
      if (node.active) this.call(node, event, ...args);
    }
  }

  call<E extends keyof StateEvents>(
    node: StateNode<S, C>,
    event: E,
    ...args: Parameters<Required<StateEvents>[E]>
  ): void {
    try {
      const handler = node.state[event] as ((...args: unknown[]) => unknown) | undefined;
      const result = handler?.apply(node.state, args);
      if (result instanceof Promise) result.catch((error: unknown) => this.reportUnlessEnded(node, error));
    } catch (error) {
      this.#host.report(error);
    }
  }

  /** Work that a state left running is cut off when it exits, and that is no fault. */
  reportUnlessEnded(node: StateNode<S, C>, error: unknown): void {
    const cutOff = node.phase === "ended" && error instanceof GuffError && error.code === "disposed";
    if (!cutOff) this.#host.report(error);
  }

  dispose(): void {
    this.#requests.length = 0;
    if (this.#incoming) this.#end(this.#incoming);
    this.#end(this.root);
    this.nodes = [];
    // An onLoad may never return, and nobody should wait for it now.
    this.#stopWaiting?.();
  }

  #enqueue(request: Request<S, C>): void {
    if (request.group.phase === "ended") return;
    this.#requests.push(request);
    this.#draining ??= new Promise((resolve) => {
      this.#stopWaiting = resolve;
      queueMicrotask(() => void this.#drain().finally(resolve));
    });
  }

  async #drain(): Promise<void> {
    for (let applied = 0; this.#requests.length > 0; applied++) {
      const request = this.#requests.shift()!;
      try {
        if (applied >= LIMITS.chainedTransitions) this.#abandonLoop(request);
        if (request.group.phase !== "entered") continue;
        if (request.kind === "pop") this.#pop(request.group);
        else if (request.load) await this.#loadInPlace(request.load);
        else await this.#loadAndEnter(request);
      } catch (error) {
        if (this.root.phase !== "ended") this.#host.report(error);
      }
    }
    this.#draining = undefined;
  }

  #abandonLoop({ name }: Request<S, C>): never {
    this.#requests.length = 0;
    const count = LIMITS.chainedTransitions;
    throw new GuffError("state-loop", `States changed ${count} times with no tick between, the last to "${name}".`);
  }

  #pop(group: StateNode<S, C>): void {
    if (group.stack.length < 2) {
      throw new GuffError("nothing-to-pop", `Cannot pop "${group.stack[0]?.path}": no state is beneath it.`);
    }
    this.#end(group.stack.pop()!);
    this.#refresh();
  }

  async #loadInPlace(load: () => Promise<void>): Promise<void> {
    this.#host.setLoading(true);
    try {
      await load();
    } finally {
      this.#host.setLoading(false);
    }
  }

  async #loadAndEnter({ kind, group, name, args }: Request<S, C>): Promise<void> {
    const node = new StateNode(name, group);
    this.#incoming = node;
    this.#host.setLoading(true);
    try {
      await this.#load(node, args);
      this.#host.setLoading(false);
      while (kind === "change" && group.stack.length > 0) this.#end(group.stack.pop()!);
    } catch (error) {
      this.#end(node);
      this.#host.setLoading(false);
      throw error;
    } finally {
      this.#incoming = undefined;
    }
    if (node.phase === "ended") return;

    group.stack.push(node);
    this.#refresh();
    for (const entering of node.flatten()) this.#enter(entering, args);
    this.#refresh();
  }

  /** Loads a state and, if it is a group, its first state, which gets the same arguments. */
  async #load(node: StateNode<S, C>, args: unknown): Promise<void> {
    if (node.depth > LIMITS.stateDepth) {
      throw new GuffError("state-loop", `Groups nest over ${LIMITS.stateDepth} deep: does "${node.name}" hold itself?`);
    }
    const StateClass = this.#statesOf(node.parent!)[node.name];
    node.args = args;
    node.state = new StateClass(this.#host.contextFor(node));
    await node.state.onLoad?.(args);
    if (node.phase === "ended" || !this.#host.statesOf(node.state)) return;

    const child = new StateNode(this.#firstName(node), node);
    node.stack.push(child);
    await this.#load(child, args);
  }

  #enter(node: StateNode<S, C>, args: unknown): void {
    if (node.phase !== "loading") return;
    node.phase = "entered";
    this.nodes = this.root.flatten().filter((each) => each.phase === "entered");
    this.#host.nodeChanged(node);
    if (node.phase === "entered") this.call(node, "onEnter", args);
  }

  /** Exits a node and all within it, innermost first. A state that was never entered is only released. */
  #end(node: StateNode<S, C>): void {
    while (node.stack.length > 0) this.#end(node.stack.pop()!);
    const wasEntered = node.phase === "entered";
    node.phase = "ended";
    if (wasEntered) this.call(node, "onExit");
    try {
      node.scope.dispose();
    } catch (error) {
      this.#host.report(error);
    }
  }

  /** Pauses what has become covered, innermost first, and resumes what has come back on top. */
  #refresh(): void {
    this.nodes = this.root.flatten().filter((node) => node.phase === "entered");
    for (const node of this.nodes.toReversed()) {
      if (node.active && !node.isOnTop()) this.#setCovered(node, true);
    }
    for (const node of this.nodes) {
      if (node.phase === "entered" && node.covered && node.isOnTop()) this.#setCovered(node, false);
    }
  }

  #setCovered(node: StateNode<S, C>, covered: boolean): void {
    node.covered = covered;
    this.#host.nodeChanged(node);
    this.call(node, covered ? "onPause" : "onResume");
  }

  #statesOf(group: StateNode<S, C>): StateClasses<S, C> {
    return (group.state && this.#host.statesOf(group.state)) ?? {};
  }

  #firstName(group: StateNode<S, C>): string {
    const [name] = Object.keys(this.#statesOf(group));
    if (name === undefined) throw new GuffError("no-states", `The group "${group.path}" has nothing in its "states".`);
    return name;
  }
}
