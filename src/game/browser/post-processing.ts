// Post-processing as a plugin. post-settings.ts checks its settings; post-passes.ts draws, and loads only with a screen.
import type { ColorRepresentation } from "three";
import { checkNumber, checkOptions } from "../../core/checks.js";
import { lazyCode } from "../../core/lazy-code.js";
import { defineService } from "../../core/services.js";
import { checkColor } from "../../toolkit/graphics/check-color.js";
import type { Plugin } from "../plugin.js";
import { Services } from "../services.js";
import type { PostPasses } from "./post-passes.js";
import { changeSettings, DEFAULTS, type PostSettings } from "./post-settings.js";
import { POST_PROCESSING } from "./screen.js";

/** For a flash of the whole screen. */
export interface ScreenFlashOptions {
  /** How much of the picture it hides at first, from 0 to 1. Default: 0.5. */
  readonly strength?: number;
  /** How long it takes to fade. Default: 0.3. */
  readonly seconds?: number;
}

/** What `game.use(PostProcessing)` gives. Without a screen it checks its arguments, and draws nothing. */
export interface PostProcessor {
  readonly settings: PostSettings;
  /** Changes some of the settings, from the next frame on. */
  set(changes: Partial<PostSettings>): void;
  /** Washes the picture with a colour, which fades. For a player who asks for reduced motion, it does nothing. */
  flash(color: ColorRepresentation, options?: ScreenFlashOptions): void;
}

/** The service of the plugin `postProcessing`. */
export const PostProcessing = defineService<PostProcessor>(POST_PROCESSING);

/** A plugin that gives the scenes of all states bloom, tone mapping, a colour grade, a vignette and flashes. */
export function postProcessing(options: Partial<PostSettings> = {}): Plugin {
  const first = changeSettings(DEFAULTS, options);
  return {
    name: "guff:post-processing",
    needs: [Services.screen],
    provides: [PostProcessing],
    async start(context) {
      let settings = first;
      let passes: PostPasses | undefined;
      const screen = context.use(Services.screen);
      if (screen) {
        const code = await lazyCode("post-processing", import("./post-passes.js"));
        passes = new code.PostPasses(screen, settings, context.scope);
        context.on("update", (delta) => passes?.fadeFlash(delta));
      }
      context.provide(PostProcessing, {
        get settings() {
          return settings;
        },
        set(changes) {
          settings = changeSettings(settings, changes);
          passes?.apply(settings);
        },
        flash(color, flashOptions = {}) {
          checkColor(color, "A flash's color");
          checkOptions(flashOptions, ["strength", "seconds"], "flash");
          const { strength = 0.5, seconds = 0.3 } = flashOptions;
          checkNumber(strength, "A flash's strength", { min: 0, max: 1 });
          checkNumber(seconds, "A flash's seconds", { over: 0 });
          passes?.flash(color, strength, seconds);
        },
      });
    },
  };
}
