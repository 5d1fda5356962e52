import type { Bindings } from "../input/bindings.js";

/** The settings in effect. */
export interface Config {
  readonly video: VideoConfig;
  /** Ticks a second. */
  readonly tickRate: number;
  /** Each from 0 to 1. */
  readonly volume: { readonly master: number; readonly music: number; readonly effects: number };
  /** Actions that replace the game's own. */
  readonly bindings: Bindings;
  /** A factor for each action named. */
  readonly sensitivity: Readonly<Record<string, number>>;
  /** Folders and pk3s, mounted over the game's own files. */
  readonly sources: readonly string[];
  /** The game's own values. */
  readonly game: Readonly<Record<string, unknown>>;
}

/** The `video` section of a game's config. */
export interface VideoConfig {
  /** The canvas's size in CSS pixels; null leaves it to the page. */
  readonly width: number | null;
  readonly height: number | null;
  readonly fullscreen: boolean;
  readonly vsync: boolean;
  readonly antialias: boolean;
  /** The most device pixels to a CSS pixel. */
  readonly maxPixelRatio: number;
  /** The default camera's vertical field of view, in degrees. */
  readonly fov: number;
  /** Over 1 is brighter. */
  readonly gamma: number;
}

export const DEFAULT_CONFIG: Config = {
  video: {
    width: null,
    height: null,
    fullscreen: false,
    vsync: true,
    antialias: false,
    maxPixelRatio: 2,
    fov: 75,
    gamma: 1,
  },
  tickRate: 60,
  volume: { master: 1, music: 1, effects: 1 },
  bindings: {},
  sensitivity: {},
  sources: [],
  game: {},
};

/** Settings as they are given: any may be left out. */
export type ConfigInput = Partial<Omit<Config, "video" | "volume">> & {
  readonly video?: Partial<VideoConfig>;
  readonly volume?: Partial<Config["volume"]>;
};
