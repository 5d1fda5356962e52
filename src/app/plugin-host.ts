// Plugins, and the services that they share. Each plugin lists the services that it needs and provides. The host
// starts it after their providers, hands it a scope of its own, and keeps each provider's value for `use`.
import { GuffError, messageOf } from "../core/errors.js";
import { isRecord } from "../core/records.js";
import type { Scope } from "../core/scope.js";
import type { Service } from "../core/services.js";
import { closestName, describeChoices } from "../core/suggest.js";

/** What every plugin is handed. A host adds more. */
export interface BaseContext {
  /** Owns what the plugin starts. Plugins stop by it, in the reverse of their starting order. */
  readonly scope: Scope;
  /** A service that the plugin lists in `needs`. */
  use<Value>(service: Service<Value>, provider?: Provider): Value;
  /** Gives a service that the plugin lists in `provides`. */
  provide<Value>(service: Service<Value>, value: NoInfer<Value>): void;
}

/** A plugin of a host that hands it `Context`. */
export interface PluginOf<Context> {
  readonly name: string;
  /** Services that must exist before it starts. */
  readonly needs?: readonly Service[];
  /** Services that it provides as it starts. */
  readonly provides?: readonly Service[];
  start(context: Context): unknown;
}

/** Picks one of a service's providers: the plugin itself, or its name. */
export type Provider = { readonly name: string } | string;

type Dependent = Omit<PluginOf<never>, "start">;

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

  use<Value>(service: Service<Value>, provider?: Provider): Value {
    const values = this.#providersOf(service);
    const name = provider === undefined ? this.#chosen.get(service)! : nameOf(provider);
    if (values.has(name)) return values.get(name) as Value;
    const advice = describeChoices(name, values.keys());
    throw new GuffError("unknown-provider", `No plugin "${name}" provides "${service}". ${advice}`);
  }

  choose(service: Service, provider: Provider): void {
    this.use(service, nameOf(provider));
    this.#chosen.set(service, nameOf(provider));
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
    const use = <Value>(service: Service<Value>, provider?: Provider): Value => {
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
    // A plugin may have members of its own, so only a near miss of a list that it lacks is refused.
    for (const key of Object.keys(plugin)) {
      const meant = closestName(key, ["needs", "provides"]);
      if (meant && !(meant in plugin) && Array.isArray(Reflect.get(plugin, key))) {
        throw new GuffError("bad-plugin", `The plugin "${name}" has a list "${key}". Did you mean "${meant}"?`);
      }
    }
    if (names.has(name)) throw badPlugin(name, "has the name of another");
    names.add(name);
  }
}

function nameOf(provider: Provider): string {
  return String(isRecord(provider) ? provider.name : provider);
}

function badPlugin(name: string, problem: string): GuffError {
  return new GuffError("bad-plugin", `The plugin "${name}" ${problem}.`);
}

/** Puts each plugin after every other provider of what it needs, and otherwise keeps the order given. */
export function startingOrder<P extends Dependent>(plugins: readonly P[]): P[] {
  const ordered = new Set<P>();

  const place = (plugin: P, path: readonly P[]): void => {
    if (ordered.has(plugin)) return;
    if (path.includes(plugin)) {
      const names = [...path.slice(path.indexOf(plugin)), plugin].map(({ name }) => name);
      throw new GuffError("plugin-cycle", `These plugins need each other: ${names.join(" > ")}.`);
    }
    for (const service of plugin.needs ?? []) {
      const providers = providersFor(plugin, service, plugins);
      if (providers.length === 0) throw missingService(plugin, service, plugins);
      for (const provider of providers) place(provider, [...path, plugin]);
    }
    ordered.add(plugin);
  };

  for (const plugin of plugins) place(plugin, []);
  return [...ordered];
}

/** Whether a plugin both needs and provides a service. */
function wraps({ needs = [], provides = [] }: Dependent, service: string): boolean {
  return needs.includes(service) && provides.includes(service);
}

/** Wrappers of one service nest in the order listed, so none waits for a later one. */
function providersFor<P extends Dependent>(plugin: P, service: string, plugins: readonly P[]): P[] {
  const outer = wraps(plugin, service)
    ? plugins.slice(plugins.indexOf(plugin)).filter((other) => wraps(other, service))
    : [];
  return plugins.filter((other) => other.provides?.includes(service) && !outer.includes(other));
}

function missingService(plugin: Dependent, service: string, plugins: readonly Dependent[]): GuffError {
  const advice = describeChoices(service, new Set(plugins.flatMap(({ provides = [] }) => provides)));
  return new GuffError(
    "unknown-service",
    `The plugin "${plugin.name}" needs "${service}", which no other provides. ${advice}`,
  );
}
