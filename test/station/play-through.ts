import { type Files, hashWorld, Recorder, saveWorld, type World } from "guff";
import { continueWorld, loadWorld } from "guff/quake3";
import { entities } from "../../station/src/entities.js";
import { Bot } from "./bot.js";
import { ROUTES } from "./routes.js";

export const PROJECT = new URL("../../station/", import.meta.url);

/** A moment in each level at which much is under way. */
export function halfway(world: World): boolean {
  return world
    .all()
    .some((entity) => entity.state === "draining" || (entity.state === "rising" && entity.position.y > 1));
}

/** Plays the game to its end. Whenever `saveWhen` first holds in a level, it saves and goes on from the bytes. */
export async function playThrough(files: Files, saveWhen: (world: World) => boolean = () => false) {
  const recorder = new Recorder();
  const hashes = [];
  const savedIn = new Set<string>();
  const bots = new Map(Object.entries(ROUTES).map(([path, route]) => [path, new Bot(route)]));
  let world = await loadWorld(files, "intake", { entities, seed: 7 });
  recorder.follow(world);

  while (world.all("station_exit")[0]?.state !== "reached") {
    if (!savedIn.has(world.level.path) && saveWhen(world)) {
      world = await continueWorld(files, await saveWorld(world), { entities });
      recorder.follow(world);
      savedIn.add(world.level.path);
    }
    world.tick(bots.get(world.level.path)!.input(world));
    hashes.push(hashWorld(world));
    await world.ready();
  }
  return { replay: recorder.bytes(), hashes, saves: savedIn.size, world };
}
