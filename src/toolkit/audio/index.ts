export type {
  Mixer,
  Music,
  Playback,
  Playlist,
  PlaylistOptions,
  PlayOptions,
  Sound,
  SoundOptions,
  StopOptions,
} from "./types.js";
