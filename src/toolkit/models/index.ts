export type { ClipOptions } from "./animator.js";
export type { FrameClip } from "./frame-poser.js";
export type { Model, ModelOptions } from "./model.js";
