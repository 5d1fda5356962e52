export { guff } from "../vite/plugin.js";

// The types that the exports above name.
export type { GuffPluginOptions } from "../vite/plugin.js";
export type { DecoderName } from "../vite/ship-decoders.js";
