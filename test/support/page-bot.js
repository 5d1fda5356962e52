// Stands in for `createGame` in a starter's page: the same game, with a bot at its controls. See starters.ts.
import { createGame as createRealGame } from "guff";
import { Bot } from "guff/navigation";
import { decide, player } from "./this-bot.js";

const RADIANS_PER_PIXEL = 0.0022;

export async function createGame(options) {
  const plugin = { name: "bot", start: (context) => void context.on("beforeTick", play) };
  const plugins = [...(options.plugins ?? []), plugin];
  const game = await createRealGame({ ...options, maxTicksPerFrame: 60, plugins });
  const bot = new Bot(game.files, player);
  let held = [];
  let hasCompany = false;

  function play() {
    const world = game.state?.world;
    const own = world?.players[0];
    if (!own || own.removed) return;
    // On a server it waits for the other, so that neither finishes alone.
    hasCompany ||= world.players.length > 1;
    if (world.isClient && !hasCompany) return;
    const { moveX, moveY, turnYaw, turnPitch, down } = bot.steer(own, decide(own));
    const axes = { moveX, moveY, lookX: -turnYaw / RADIANS_PER_PIXEL, lookY: turnPitch / RADIANS_PER_PIXEL };
    for (const [name, value] of Object.entries(axes)) game.input.set(name, value);
    for (const action of new Set([...held, ...down])) game.input.set(action, down.includes(action));
    held = down;
  }

  return game;
}
