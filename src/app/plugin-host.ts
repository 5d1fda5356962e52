import { GuffError, messageOf } from "../core/errors.js";
import type { Scope } from "../core/scope.js";
import { describeChoices } from "../core/suggest.js";
import { type Dependent, startingOrder } from "./plugin-order.js";

/** What every plugin is handed. A host adds more. */
export interface BaseContext {
  /** Owns what the plugin starts. Plugins stop by it, in the reverse of their starting order. */
  readonly scope: Scope;
  /** A service that the plugin lists in `needs`. */
  use<Service>(service: string, provider?: string): Service;
  /** Gives a service that the plugin lists in `provides`. */
  provide(service: string, value: unknown): void;
}

export interface PluginOf<Context> extends Dependent {
  start(context: Context): unknown;
}

/** Starts plugins, and holds the services that they provide. */
export class PluginHost {
  /** Each service's value by provider, in the order that the plugins started. */
  readonly #services = new Map<string, Map<string, unknown>>();
  readonly #chosen = new Map<string, string>();

  /** If this rejects, disposing `scope` stops those that started, and releases what the failed one took. */
  async start<Context>(
    plugins: readonly PluginOf<Context>[],
    scope: Scope,
    extend: (base: BaseContext) => Context,
  ): Promise<void> {
    checkPlugins(plugins);
    for (const plugin of startingOrder(plugins)) {
      await this.#startOne(plugin, scope.child(), extend);
      for (const service of plugin.provides ?? []) {
        // The last one listed is the default, whichever of them starts last.
        const started = plugins.findLast(({ name }) => this.#services.get(service)!.has(name));
        this.#chosen.set(service, started!.name);
      }
    }
  }

  use<Service>(service: string, provider?: string): Service {
    const values = this.#providersOf(service);
    const name = provider ?? this.#chosen.get(service)!;
    if (values.has(name)) return values.get(name) as Service;
    const advice = describeChoices(name, values.keys());
    throw new GuffError("unknown-provider", `No plugin "${name}" provides "${service}". ${advice}`);
  }

  choose(service: string, provider: string): void {
    this.use(service, String(provider));
    this.#chosen.set(service, provider);
  }

  providers(service: string): string[] {
    return [...(this.#services.get(service)?.keys() ?? [])];
  }

  async #startOne<Context>(
    plugin: PluginOf<Context>,
    scope: Scope,
    extend: (base: BaseContext) => Context,
  ): Promise<void> {
    const { name, needs = [], provides = [] } = plugin;
    // A wrapper that asks after it has started must still get what it wraps, and not itself.
    const wrapped = new Map(provides.map((service) => [service, this.#chosen.get(service)]));
    const use = <Service>(service: string, provider?: string): Service => {
      if (!needs.includes(service)) throw badPlugin(name, `uses "${service}", but does not list it in "needs"`);
      return this.use(service, provider ?? wrapped.get(service));
    };
    const provide = (service: string, value: unknown): void => {
      if (!provides.includes(service))
        throw badPlugin(name, `provides "${service}", but does not list it in "provides"`);
      this.#services.set(service, (this.#services.get(service) ?? new Map()).set(name, value));
    };

    try {
      await plugin.start(extend({ scope, use, provide }));
    } catch (cause) {
      if (cause instanceof GuffError) throw cause;
      throw new GuffError("plugin-failed", `The plugin "${name}" failed to start: ${messageOf(cause)}`, { cause });
    }
    const forgotten = provides.find((service) => !this.#services.get(service)?.has(name));
    if (forgotten !== undefined) throw badPlugin(name, `lists "${forgotten}" in "provides", but did not provide it`);
  }

  #providersOf(service: string): Map<string, unknown> {
    const values = this.#services.get(service);
    if (values) return values;
    const advice = describeChoices(service, this.#services.keys());
    throw new GuffError("unknown-service", `No plugin provides "${service}". ${advice}`);
  }
}

function checkPlugins(plugins: readonly PluginOf<never>[]): void {
  const names = new Set<string>();
  for (const plugin of plugins) {
    const name = plugin?.name;
    if (typeof name !== "string" || typeof plugin.start !== "function")
      throw badPlugin(name, "needs a name and a start function");
    if (!Array.isArray(plugin.needs ?? []) || !Array.isArray(plugin.provides ?? []))
      throw badPlugin(name, 'must give "needs" and "provides" as lists');
    if (names.has(name)) throw badPlugin(name, "has the name of another");
    names.add(name);
  }
}

function badPlugin(name: string, problem: string): GuffError {
  return new GuffError("bad-plugin", `The plugin "${name}" ${problem}.`);
}
