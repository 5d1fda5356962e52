export type { Bindings } from "./bindings.js";
export type { Device } from "./input-hub.js";
export type { Input } from "./input.js";
export type { TouchControls } from "./touch-controls.js";
