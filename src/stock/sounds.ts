import type { Place, World } from "../world/public.js";
import { isItem } from "./items.js";

/** A map with Quake's pickups is played with Quake's files. Any other would only get warnings of missing sounds. */
export function quakeSound({ level }: World, path: string): string | undefined {
  return level.entities.some(({ classname }) => isItem(classname ?? "")) ? path : undefined;
}

/** For a definition's `assets`. */
export function quakeAsset(path: string): (self: Place) => string | undefined {
  return (self) => quakeSound(self.world, path);
}

/** The sound stays where it began, whatever becomes of the entity. */
export function playAt(place: Place, path: string | undefined): void {
  if (path) place.world.sound(path, { at: place.bounds().getCenter(place.position.clone()) });
}

export function playQuakeSound(place: Place, path: string): void {
  playAt(place, quakeSound(place.world, path));
}

/** A map's `noise` key as a file. One that starts with `*` is in the player's own voice. */
export function noiseFile(world: World, noise: string): string | undefined {
  if (noise === "") return undefined;
  if (noise.startsWith("*")) return quakeSound(world, `sound/player/sarge/${noise.slice(1)}`);
  return /\.\w+$/.test(noise) ? noise : `${noise}.wav`;
}
