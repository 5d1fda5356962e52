import type { Plugin } from "vite";
import { offerPanel } from "./offer-panel.js";
import { serveAssets } from "./serve-assets.js";
import { settings } from "./settings.js";
import { shipAssets } from "./ship-assets.js";
import { vendorLicences } from "./vendor-licences.js";

export interface GuffPluginOptions {
  /** Files, or folders ending in a slash, under `assets/` to ship although nothing names them. */
  keep?: readonly string[];
  /** While developing, compiles maps as drafts from the start, and not only once they are edited. */
  draft?: boolean;
  /** False leaves the editor's panel out of the development server too. A build never holds it. */
  editor?: boolean;
}

/** Serves a game's `assets/` with its maps compiled, reloads maps in place, and ships the files that are used. */
export function guff({ keep = [], draft = false, editor = true }: GuffPluginOptions = {}): Plugin[] {
  const plugins = [settings(), serveAssets({ draft }), shipAssets({ keep }), vendorLicences()];
  return editor ? [...plugins, offerPanel()] : plugins;
}
