import { type Camera, PerspectiveCamera } from "three";
import type { GameScreen } from "../game/context.js";
import type { PluginContext } from "../game/plugin.js";
import { Services } from "../game/services.js";
import type { Setting } from "./settings.js";
import type { Words } from "./words.js";

/** The share of the screen's pixels that each quality draws along a side. */
const RESOLUTIONS: Record<string, number> = { low: 0.5, medium: 0.75, high: 1 };

/** The options that every game has. Each starts from the game's config. */
export function standardSettings(context: PluginContext, words: Words): Record<string, Setting> {
  const screen = context.use(Services.screen);
  return {
    volume: volumeSetting(context, "master", words.volume),
    music: volumeSetting(context, "music", words.music),
    effects: volumeSetting(context, "effects", words.effects),
    ...lookSettings(context, words),
    fov: fovSetting(context, words.fov),
    quality: {
      label: words.quality,
      value: "high",
      choices: { low: words.low, medium: words.medium, high: words.high },
      apply(quality: GameScreen["quality"]) {
        if (!screen) return;
        screen.quality = quality;
        screen.resolution = RESOLUTIONS[quality];
      },
    },
  };
}

function volumeSetting(context: PluginContext, channel: "master" | "music" | "effects", label: string): Setting {
  const { volume } = context.use(Services.audio);
  return {
    label,
    value: volume[channel],
    format: (value) => `${Math.round(value * 100)}%`,
    apply: (value: number) => void (volume[channel] = value),
  };
}

function lookSettings(context: PluginContext, words: Words): Record<string, Setting> {
  const input = context.use(Services.input);
  const [firstX, firstY] = [input.sensitivity("lookX"), input.sensitivity("lookY")];
  const firstSpeed = Math.abs(firstX) || 1;
  const look = { speed: firstSpeed, isInverted: firstY < 0 };
  // The axes keep the ratio that the config gave them.
  const change = (changes: Partial<typeof look>): void => {
    const { speed, isInverted } = Object.assign(look, changes);
    input.setSensitivity("lookX", (firstX / firstSpeed) * speed);
    input.setSensitivity("lookY", (Math.abs(firstY) / firstSpeed) * (isInverted ? -speed : speed));
  };
  return {
    sensitivity: {
      label: words.sensitivity,
      value: firstSpeed,
      min: Math.min(0.2, firstSpeed),
      max: Math.max(3, firstSpeed),
      step: 0.1,
      format: (value) => `${value.toFixed(1)}×`,
      apply: (speed: number) => change({ speed }),
    },
    invertLook: {
      label: words.invertLook,
      value: look.isInverted,
      apply: (isInverted: boolean) => change({ isInverted }),
    },
  };
}

function fovSetting(context: PluginContext, label: string): Setting {
  const first = context.use(Services.config).video.fov;
  let wanted = first;
  const given = new WeakMap<Camera, number>();
  context.on("update", () => {
    const camera = context.activeCamera();
    if (!(camera instanceof PerspectiveCamera) || camera.fov === wanted) return;
    // A field of view that the game has set itself, as for a zoom, is left alone.
    if (camera.fov !== first && camera.fov !== given.get(camera)) return;
    given.set(camera, wanted);
    camera.fov = wanted;
    camera.updateProjectionMatrix();
  });
  return {
    label,
    value: first,
    min: Math.min(50, first),
    max: Math.max(100, first),
    step: 1,
    format: (value) => `${Math.round(value)}°`,
    apply: (value: number) => void (wanted = value),
  };
}
