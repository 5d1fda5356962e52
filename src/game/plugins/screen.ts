import type { Config } from "../../toolkit/config/config.js";
import type { Plugin } from "../plugin.js";
import { Screen } from "../browser/screen.js";

export function screenPlugin(canvas: HTMLCanvasElement | undefined): Plugin {
  return {
    name: "guff:screen",
    needs: ["config"],
    provides: ["screen"],
    start: (context) =>
      context.provide("screen", new Screen(canvas, context.use<Config>("config").video, context.scope)),
  };
}
