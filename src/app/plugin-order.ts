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
      const providers = plugins.filter((other) => other !== plugin && other.provides?.includes(service));
      if (providers.length === 0) throw missingService(plugin, service, plugins);
      for (const provider of providers) place(provider, [...path, plugin]);
    }
    ordered.add(plugin);
  };

  for (const plugin of plugins) place(plugin, []);
  return [...ordered];
}

function missingService(plugin: Dependent, service: string, plugins: readonly Dependent[]): GuffError {
  const advice = describeChoices(service, new Set(plugins.flatMap(({ provides = [] }) => provides)));
  return new GuffError(
    "unknown-service",
    `The plugin "${plugin.name}" needs "${service}", which no other provides. ${advice}`,
  );
}
