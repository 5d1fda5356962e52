import { defineEntity, type Entity, isEntity, t } from "../world/public.js";
import { COLORS } from "./keys.js";
import { isLivingPlayer } from "./nearby.js";

/** Seconds with nobody inside, after which an exit has been left. */
const CLEAR_AFTER = 0.1;
/** In metres. One who is farther than this from every spawn has walked in. */
const AT_SPAWN = 1;
/** So has one who was outside this many ticks ago, to judge by their velocity. */
const TICKS_BACK = 2;

const destination = {
  map: t.string({ doc: "The next map's name" }),
  spawn: t.string({ doc: "The targetname, in that map, of where players arrive" }),
  fresh: t.boolean({ doc: "A map that players have been in starts anew" }),
};

export const ChangeLevelTarget = defineEntity({
  name: "target_changelevel",
  doc: "Takes all players to another map when it is fired.",
  config: destination,
  inputs: { fire: t.signal() },
  map: { required: ["map"], color: COLORS.target },
  on: {
    fire(self) {
      const { map, spawn, fresh } = self.config;
      void self.world.changeLevel(map, { spawn, fresh });
    },
  },
});

export const ChangeLevel = defineEntity({
  name: "trigger_changelevel",
  doc: "Takes all players to another map when one walks into it.",
  body: { brush: true, solid: false },
  config: {
    ...destination,
    startOff: t.boolean({ doc: "It does nothing until it is enabled" }),
    noTouch: t.boolean({ doc: "Only a wire sets it off" }),
  },
  data: { inside: t.vector(t.entity(), { doc: "Those who must step out before it takes them" }) },
  states: ["ready", "off"],
  inputs: { fire: t.signal({ doc: "Acts as a touch" }), enable: t.signal(), disable: t.signal() },
  outputs: { fired: t.signal({ doc: "The players are about to leave" }) },
  map: { required: ["map"], color: COLORS.trigger },
  start(self) {
    if (self.config.startOff) self.enter("off");
  },
  on: {
    fire(self) {
      if (self.is("off")) return;
      const { map, spawn, fresh } = self.config;
      void self.world.changeLevel(map, { spawn, fresh });
      self.out.fired();
    },
    enable: (self) => self.enter("ready"),
    disable: (self) => self.enter("off"),
  },
  timers: {
    clear(self) {
      self.data.inside = [];
    },
  },
  touch(self, other) {
    if (self.is("off") || self.config.noTouch || !isLivingPlayer(other)) return;
    self.after(CLEAR_AFTER, "clear");
    if (self.data.inside.includes(other)) return;
    // So a map that fails to load is not asked for on every tick, and one who arrives in here is not sent back.
    self.data.inside.push(other);
    if (!hasJustArrived(other, self) && self.world.nextLevel === undefined) self.send("fire");
  },
});

function hasJustArrived(player: Entity, exit: Entity): boolean {
  const { world, position, velocity } = player;
  if (world.previousLevel === undefined) return false;
  // One who drops from a spawn into the exit has still arrived in it.
  const back = velocity
    .clone()
    .setY(0)
    .multiplyScalar(-TICKS_BACK / world.manager.tickRate);
  if (back.lengthSq() > 0 && !player.bounds().translate(back).intersectsBox(exit.bounds())) return false;
  return world.spawns.some((spawn) => spawn.position.distanceTo(position) < AT_SPAWN);
}

export const Checkpoint = defineEntity({
  name: "trigger_checkpoint",
  doc: "Marks a checkpoint, once, when a player walks into it.",
  body: { brush: true, solid: false },
  config: { spawn: t.ref({ doc: "Where players respawn from then on. Default: where the player stands" }) },
  states: ["waiting", "reached"],
  inputs: { reach: t.signal({ doc: "Acts as a touch" }) },
  outputs: { reached: t.signal() },
  map: { color: COLORS.trigger },
  on: {
    reach(self) {
      if (self.is("reached")) return;
      const { world, config } = self;
      self.enter("reached");
      const player = world.activator?.isPlayer ? world.activator : undefined;
      world.checkpoint(isEntity(config.spawn) ? config.spawn : player);
      self.out.reached();
    },
  },
  touch(self, other) {
    if (self.is("waiting") && isLivingPlayer(other)) self.send("reach");
  },
});
