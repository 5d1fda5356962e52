export type { Anchor } from "./anchors.js";
export type { Font } from "./font.js";
export type { TextSize } from "./layout.js";
export type { Overlay } from "./overlay.js";
export type { TextMode, TextOptions } from "./style.js";
export type { Text } from "./text.js";
