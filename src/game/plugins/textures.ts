import { checkOptions } from "../../core/checks.js";
import { type TextureOptions, Textures } from "../../toolkit/graphics/textures.js";
import type { Plugin } from "../plugin.js";
import { Services } from "../services.js";

export const texturesPlugin: Plugin = {
  name: "guff:textures",
  needs: [Services.files],
  provides: [Services.textures],
  start(context) {
    const { headless } = context;
    const files = context.use(Services.files);
    const textures = context.scope.own(
      new Textures({ files, headless, onWarning: (warning) => context.warn(warning) }),
    );
    context.provide(Services.textures, textures);

    context.addLoader<string | undefined, TextureOptions>("texture", {
      async load({ path, options = {}, scope }) {
        checkOptions(options, ["mipmaps"], "A texture");
        const handle = await scope.adopt(textures.load(path, options));
        // Clones share one image and one GPU texture, and each has its own offset and repeat.
        const texture = Object.assign(handle.value.clone(), { [Symbol.dispose]: (): void => texture.dispose() });
        texture.addEventListener("dispose", () => scope.dispose());
        return scope.own(texture);
      },
    });
  },
};
