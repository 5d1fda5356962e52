import { Box3, Vector3 } from "three";
import { Contents, defineEntity, type Entity, MAP_UNIT, steerPlayer, t } from "../world/public.js";
import { Health } from "./parts/health.js";
import { Pushable } from "./parts/pushable.js";

/** Lava, slime and want of air hurt this often, in seconds, and by this much. */
const HARM_INTERVAL = 0.5;
const HARM = { lava: 30, slime: 10, drowning: 5 };
/** One who has fallen this many metres below the level never lands. */
const ABYSS = 16;
const LIQUIDS = Contents.water | Contents.slime | Contents.lava;
const STILL = { move: { x: 0, y: 0, z: 0 }, crouch: true };

const point = new Vector3();
const bounds = new Box3();

/** The first-person player that a world has unless the game defines its own "player". */
export const Player = defineEntity({
  name: "player",
  doc: "A first-person player.",
  with: [Health, Pushable],
  body: {
    box: new Box3(
      new Vector3(-15, -24, -15).multiplyScalar(MAP_UNIT),
      new Vector3(15, 32, 15).multiplyScalar(MAP_UNIT),
    ),
    solid: true,
  },
  config: {
    breath: t.float({ default: 12, min: 0, doc: "Seconds under water before it drowns" }),
    respawn: t.float({ default: 2, doc: "Seconds from death to a new start; negative for never" }),
  },
  data: { submerged: t.double() },
  inputs: { respawn: t.signal({ doc: "Starts anew at a spawn" }) },

  start(self) {
    if (self.world.previousLevel !== undefined) self.after(0, "arrive");
  },

  tick(self, step) {
    const { world, data } = self;
    if (self.is("dead")) return world.walk(self, STILL, step);
    steerPlayer(self, step);
    if (self.input.pressed.includes("use")) world.use(self);
    if (self.noclip) return;

    data.submerged = world.contentsAt(self.eye(point), LIQUIDS) ? data.submerged + step : 0;
    const harm = harmUnderfoot(self) + (data.submerged > self.config.breath ? HARM.drowning : 0);
    if (harm > 0 && self.remaining("spared") === undefined) {
      self.send("damage", harm);
      self.after(HARM_INTERVAL, "spared");
    }
    if (self.position.y < world.level.bounds.min.y - ABYSS) self.send("damage", data.health + data.armor);
  },

  on: {
    died(self) {
      if (!self.is("dead")) return;
      self.solid = false;
      if (self.config.respawn >= 0) self.after(self.config.respawn, "revive");
    },
    respawn(self) {
      self.cancel("revive");
      self.world.respawn(self);
      self.solid = true;
      self.data.submerged = 0;
      self.data.health = self.config.health;
      self.data.armor = self.config.armor;
      self.data.attacker = null;
      self.enter("alive");
      self.out.health(self.data.health);
    },
  },

  timers: {
    revive: (self) => self.send("respawn"),
    spared() {},
    arrive(self) {
      // One who was dead as the others left has carried no health here.
      if (self.is("alive") && self.data.health === 0) self.send("heal", self.config.health);
    },
  },
});

function harmUnderfoot(player: Entity): number {
  const feet = point.copy(player.position).setY(player.bounds(bounds).min.y + MAP_UNIT);
  const contents = player.world.contentsAt(feet, LIQUIDS);
  if (contents & Contents.lava) return HARM.lava;
  return contents & Contents.slime ? HARM.slime : 0;
}
