import type { Plugin } from "vite";
import { checkOptions } from "../core/checks.js";
import { hostRooms } from "./host-rooms.js";
import { offerPanel } from "./offer-panel.js";
import { serveAssets } from "./serve-assets.js";
import { settings } from "./settings.js";
import { shipAssets } from "./ship-assets.js";
import { type DecoderName, shipDecoders } from "./ship-decoders.js";
import { vendorLicences } from "./vendor-licences.js";

/** For the Vite plugin. */
export interface GuffPluginOptions {
  /** Files, or folders ending in a slash, under `assets/` to ship although nothing names them. */
  keep?: readonly string[];
  /** Files, or folders ending in a slash, whose sounds and models are shipped only if something names them. */
  prune?: readonly string[];
  /** Decoders for compressed models to ship although none of the game's own models needs them. */
  decoders?: readonly DecoderName[];
  /** False ships every file as it is. By default a build compresses glTF files and the textures of levels. */
  compress?: boolean;
  /** While developing, compiles maps as drafts alone, and never with full light. */
  draft?: boolean;
  /** False leaves the editor's panel out of the development server too. A build never holds it. */
  editor?: boolean;
}

/** Serves a game's `assets/` with its maps compiled, reloads maps in place, and ships the files that are used. */
export function guff(options: GuffPluginOptions = {}): Plugin[] {
  checkOptions(options, ["keep", "prune", "decoders", "compress", "draft", "editor"], "guff()");
  const { keep = [], prune = [], decoders = [], compress = true, draft = false, editor = true } = options;
  const plugins = [
    settings(),
    serveAssets({ draft }),
    hostRooms(),
    shipAssets({ keep, prune, compress }),
    shipDecoders(decoders),
    vendorLicences(),
  ];
  return editor ? [...plugins, offerPanel()] : plugins;
}
