export { acoustics, ReverbZone } from "../effects/acoustics.js";
export { defineEffect } from "../effects/define-effect.js";
export type { BeamSpec, DecalSpec, Effect, EffectLook, EffectSpec, EffectValue } from "../effects/effect-spec.js";
export type { FlashSpec, OverLife, ParticleSpec, ShakeSpec, Span, TrailSpec } from "../effects/effect-spec.js";
export { effectEmitter, emitter, type EmitterOptions } from "../effects/emitters.js";
export { Blast, Fire, Smoke, Sparks, Splash } from "../effects/stock-effects.js";
export { PostProcessing, postProcessing, type PostProcessor } from "../game/browser/post-processing.js";
export type { PostSettings } from "../game/browser/post-settings.js";
export type { ScreenFlashOptions } from "../game/browser/post-processing.js";
