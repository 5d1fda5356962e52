// Ownership. Everything that must be released belongs to a scope, and scopes form a tree: disposing one releases
// its children and resources, newest first. What several owners share lives in a `Cache` (cache.ts), which hands each
// a handle to own. A listener is owned through the subscription that its `Emitter` (emitter.ts) returns.
import "./dispose-symbol.js";
import { checkOptions } from "./checks.js";
import { GuffError, throwCollected } from "./errors.js";

/** Anything that a scope can release. three.js's geometries, materials and textures qualify. */
export type Resource = { dispose(): void } | Disposable;

/** How tools see what a scope holds. No entry point exports it. */
export const CONTENTS = Symbol("contents");

interface Entry {
  readonly run: () => void;
  readonly resource?: Resource;
}

/** Owns resources, and releases them in reverse order, even when one of them throws. */
export class Scope {
  /** What the editor calls it. */
  label: string | undefined;

  readonly #releases = new Set<Entry>();
  readonly #owned = new WeakSet<object>();
  /** What its children own, at any depth. */
  readonly #ownedBelow = new WeakSet<object>();
  #parent: Scope | undefined;
  #controller: AbortController | undefined;
  #disposed = false;

  get disposed(): boolean {
    return this.#disposed;
  }

  /** @internal Its resources and child scopes, oldest first. */
  get [CONTENTS](): Resource[] {
    return [...this.#releases].flatMap(({ resource }) => resource ?? []);
  }

  /** Aborts when the scope is disposed: hand it to `fetch` or `addEventListener`. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#disposed) this.#controller.abort(scopeDisposed());
    return this.#controller.signal;
  }

  /** Takes a resource and returns it. A scope that is already disposed releases it at once. */
  own<T extends Resource>(resource: T): T {
    if (!isResource(resource))
      throw new GuffError("bad-argument", "A scope can only own what has dispose() or Symbol.dispose.");
    if (this.#owned.has(resource)) return resource;
    this.#owned.add(resource);
    for (let above = this.#parent; above; above = above.#parent) above.#ownedBelow.add(resource);
    this.#add({ run: () => release(resource), resource });
    return resource;
  }

  /** Whether it, or a child of it, has taken a resource. */
  owns(resource: object): boolean {
    return this.#owned.has(resource) || this.#ownedBelow.has(resource);
  }

  /** Takes a resource that is still loading. If the scope ends first, the result is released and this rejects. */
  async adopt<T extends Resource>(loading: Promise<T>): Promise<T> {
    const resource = this.own(await loading);
    if (this.#disposed) throw scopeDisposed();
    return resource;
  }

  /** Runs `cleanup` on disposal. Returns a function that cancels it. */
  defer(cleanup: () => void): () => void {
    return this.#add({ run: cleanup });
  }

  /** Listens to an event for as long as the scope lives. */
  listen<E extends Event>(
    target: EventTarget,
    type: string,
    listener: (event: E) => void,
    options?: { capture?: boolean; passive?: boolean },
  ): void {
    checkOptions(options ?? {}, ["capture", "passive"], "listen");
    target.addEventListener(type, listener as (event: Event) => void, options);
    this.defer(() => target.removeEventListener(type, listener as (event: Event) => void, options));
  }

  /** A scope that ends with this one, or earlier. */
  child(): Scope {
    const child = new Scope();
    child.#parent = this;
    child.defer(this.#add({ run: () => child.dispose(), resource: child }));
    return child;
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#controller?.abort(scopeDisposed());

    const errors: unknown[] = [];
    for (const entry of [...this.#releases].reverse()) {
      try {
        if (this.#releases.delete(entry)) entry.run();
      } catch (error) {
        errors.push(error);
      }
    }
    throwCollected(errors);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #add(entry: Entry): () => void {
    if (this.#disposed) entry.run();
    else this.#releases.add(entry);
    return () => this.#releases.delete(entry);
  }
}

function isResource(value: unknown): boolean {
  return Object(value) === value && ("dispose" in (value as object) || Symbol.dispose in (value as object));
}

function release(resource: Resource): void {
  if ("dispose" in resource) resource.dispose();
  else resource[Symbol.dispose]();
}

function scopeDisposed(): GuffError {
  return new GuffError("disposed", "Its owner was disposed before this finished.");
}
