import { GuffError, type Warning } from "../../core/errors.js";
import { lazyCode } from "../../core/lazy-code.js";
import { checkConfig } from "../../toolkit/config/check-config.js";
import { PAGE_CONFIG_HOST } from "../../toolkit/config/config-host.js";
import { type Config, DEFAULT_CONFIG } from "../../toolkit/config/config.js";
import type { Files } from "../../toolkit/files/types.js";
import { type CommonOptions, CONFIG_HOST } from "../options.js";
import type { Plugin, PluginContext } from "../plugin.js";
import { Services } from "../services.js";

/** Settles the settings, and mounts their sources. The config's tick rate wins over the game's. */
export function configPlugin(options: CommonOptions): Plugin {
  const { config: given = {}, tickRate = DEFAULT_CONFIG.tickRate, [CONFIG_HOST]: host = PAGE_CONFIG_HOST } = options;
  const defaults = { ...DEFAULT_CONFIG, tickRate };
  const withoutFile = (settings: unknown): Config => checkConfig(settings, () => "config", defaults);

  async function fromObject(files: Files): Promise<Config> {
    if (given instanceof URL) throw new GuffError("bad-argument", '"config" must be a path or an object, not a URL.');
    const config = withoutFile(given);
    await mount(files, config.sources, "config");
    return config;
  }

  async function fromFile(files: Files, name: string, context: PluginContext): Promise<Config> {
    const warn = (warning: Warning): void => context.warn(warning);
    const file = await host.find(name, files);
    if (!file) {
      warn({ code: "config-not-found", message: `${name} was not found, so the default settings apply.` });
      return withoutFile({});
    }
    const code = Promise.all([import("../../toolkit/config/read-config.js"), host.loadLua()]);
    const [{ readConfig }, start] = await lazyCode("Lua", code);
    const config = await readConfig({ name, bytes: file.bytes, start, warn, defaults });
    await mount(files, config.sources.map(file.resolve), name);
    return config;
  }

  return {
    name: "guff:config",
    needs: [Services.files],
    provides: [Services.config],
    async start(context) {
      const files = context.use(Services.files);
      const loading = typeof given === "string" ? fromFile(files, given, context) : fromObject(files);
      context.provide(Services.config, await loading);
    },
  };
}

async function mount(files: Files, sources: readonly string[], name: string): Promise<void> {
  try {
    if (sources.length > 0) await files.mount(sources);
  } catch (cause) {
    if (!(cause instanceof GuffError)) throw cause;
    throw new GuffError(cause.code, `${name}: one of its sources did not open: ${cause.message}`, { cause });
  }
}
