import { type Files, hashWorld, Recorder, saveWorld, type World } from "guff";
import { continueWorld, loadWorld } from "guff/quake3";
import { entities } from "../../station/src/entities.js";
import { carriedOver } from "../../station/src/tally.js";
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
  let values = {};
  let world: World | undefined;
  let saves = 0;

  for (let map = "intake"; map !== "";) {
    world = await loadWorld(files, `maps/${map}.bsp`, { entities, values, seed: 7 });
    const bot = new Bot(ROUTES[world.level.path]);
    let next: string | undefined;
    let saved = false;
    const follow = (followed: World) => {
      recorder.follow(followed);
      followed.on("announce", ({ name, value }) => {
        if (name === "exit") next = value as string;
      });
    };
    follow(world);
    while (next === undefined) {
      if (!saved && saveWhen(world)) {
        world = await continueWorld(files, await saveWorld(world), { entities });
        follow(world);
        saved = true;
        saves++;
      }
      world.tick(bot.input(world));
      hashes.push(hashWorld(world));
    }
    map = next;
    values = carriedOver(world);
  }
  return { replay: recorder.bytes(), hashes, saves, world: world! };
}
