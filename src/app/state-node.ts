import { Scope } from "../core/scope.js";

/** States by name. Each class is made with the context `C` that the machine's host provides. */
export type StateClasses<S, C> = Readonly<Record<string, new (context: C) => S>>;

/** One entry into a state: its place in the tree and all that it owns. */
export class StateNode<S, C> {
  readonly name: string;
  readonly parent: StateNode<S, C> | undefined;
  readonly depth: number;
  readonly scope = new Scope();
  /** A group's children, bottom first. */
  readonly stack: StateNode<S, C>[] = [];
  /** Set as soon as the state's constructor returns. */
  state!: S;
  /** What it was loaded with. */
  args: unknown;
  phase: "loading" | "entered" | "ended" = "loading";
  covered = false;

  constructor(name: string, parent?: StateNode<S, C>) {
    this.name = name;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** Entered, and with nothing pushed over it or over a group that holds it. */
  get active(): boolean {
    return this.phase === "entered" && !this.covered;
  }

  get path(): string {
    return this.parent?.parent ? `${this.parent.path}/${this.name}` : this.name;
  }

  /** This node and all below it, in drawing order: a group before its children, a stack from the bottom. */
  flatten(): StateNode<S, C>[] {
    return [this, ...this.stack.flatMap((child) => child.flatten())];
  }

  /** This node, then each group above it. */
  lineage(): StateNode<S, C>[] {
    return [this, ...(this.parent?.lineage() ?? [])];
  }

  isOnTop(): boolean {
    return !this.parent || (this.parent.stack.at(-1) === this && this.parent.isOnTop());
  }
}
