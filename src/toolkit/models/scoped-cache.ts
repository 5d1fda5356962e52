import { Cache, type Handle } from "../../core/cache.js";
import { Scope } from "../../core/scope.js";

/** A cache whose values each have a scope. The first to ask loads, by the path as they spelt it. */
export class ScopedCache<T> {
  #nextLoad: ((scope: Scope) => Promise<T>) | undefined;
  readonly #cache = new Cache<{ content: T; scope: Scope }>({
    load: async () => {
      const scope = new Scope();
      try {
        return { content: await this.#nextLoad!(scope), scope };
      } catch (error) {
        scope.dispose();
        throw error;
      }
    },
    release: ({ scope }) => scope.dispose(),
  });

  async acquire(key: string, holder: Scope, load: (scope: Scope) => Promise<T>): Promise<T> {
    this.#nextLoad = load;
    const loading: Promise<Handle<{ content: T }>> = this.#cache.acquire(key);
    this.#nextLoad = undefined;
    return (await holder.adopt(loading)).value.content;
  }

  dispose(): void {
    this.#cache.dispose();
  }
}
