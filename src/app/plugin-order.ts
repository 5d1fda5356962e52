import { GuffError } from "../core/errors.js";
import { describeChoices } from "../core/suggest.js";

/** What ordering needs to know of a plugin. */
export interface Dependent {
  readonly name: string;
  /** Services that must exist before it starts. */
  readonly needs?: readonly string[];
  /** Services that it provides as it starts. */
  readonly provides?: readonly string[];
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
