import { Cache } from "../../core/cache.js";
import { GuffError, messageOf } from "../../core/errors.js";
import { lazyCode } from "../../core/lazy-code.js";
import { normalizePath } from "../../toolkit/files/paths.js";
import type * as Engine from "../../toolkit/text/engine.js";
import type { Plugin } from "../plugin.js";
import { Services } from "../services.js";

/** The default font's key. No file has an empty path. */
const DEFAULT = "";

export const textPlugin: Plugin = {
  name: "guff:text",
  needs: [Services.files, Services.screen],
  start(context) {
    const files = context.use(Services.files);
    const screen = context.use(Services.screen);
    const pixelRatio = (): number => screen?.renderer.getPixelRatio() ?? 1;

    const load = async (key: string): Promise<Engine.Typesetter> => {
      const { Typesetter, readDefaultFont } = await loadEngine();
      const bytes = await (key === DEFAULT ? readDefaultFont() : files.read(key));
      return new Typesetter({ bytes, path: key || "default-font.woff", pixelRatio });
    };
    const typesetters = context.scope.own(new Cache({ load, release: (typesetter) => typesetter.dispose() }));

    context.addLoader<string | undefined>("font", {
      async load({ path, scope }) {
        const handle = await scope.adopt(typesetters.acquire(keyOf(path)));
        const { Font } = await loadEngine();
        return scope.own(new Font(handle.value, scope));
      },
    });
  },
};

function keyOf(path: string | undefined): string {
  if (path === undefined) return DEFAULT;
  const key = typeof path === "string" ? normalizePath(path) : DEFAULT;
  if (key === DEFAULT) throw new GuffError("bad-path", "A font's path must name a file, or be left out.");
  return key;
}

async function loadEngine(): Promise<typeof Engine> {
  try {
    return await lazyCode("fonts", import("../../toolkit/text/engine.js"));
  } catch (cause) {
    throw new GuffError("font-unavailable", messageOf(cause), { cause });
  }
}
