import type { Plugin } from "../plugin.js";
import { Screen } from "../browser/screen.js";
import { Services } from "../services.js";

export function screenPlugin(canvas: HTMLCanvasElement | undefined): Plugin {
  return {
    name: "guff:screen",
    needs: [Services.config],
    provides: [Services.screen],
    start: (context) =>
      context.provide(Services.screen, new Screen(canvas, context.use(Services.config).video, context.scope)),
  };
}
