import { Box3, breakable, defineEntity, Health, projectile, t, Vector3, weapon } from "guff";
import { emitter, Sparks } from "guff/effects";
import { Pathfinder, pathfinder, Senses, senses } from "guff/navigation";
import { rigidBody } from "guff/physics";
import { Boom, Comet, Shatter } from "./effects.js";

/** What all enemies do: patrol, chase whoever they see, and fire the weapon that each is given. */
export const Enemy = defineEntity({
  name: "enemy",
  with: [Health, Pathfinder, Senses],
  config: {
    range: t.float({ default: 15, min: 0, doc: "From how many metres it attacks" }),
    aim: t.float({ default: 0.55, min: 0, doc: "Seconds for which it stands and aims" }),
    rest: t.float({ default: 1.3, min: 0, doc: "Seconds between attacks" }),
  },
  inputs: { fireAt: t.vec3() },
  states: ["patrol", "chase", "attack", "asleep"],
  assets: ["sounds/alert.wav"],

  tick(self, step) {
    const { seen, inSight } = self.data;
    if (self.is("patrol") && seen) {
      self.world.sound("sounds/alert.wav", { at: self });
      self.enter("chase");
    } else if (self.is("chase") && !seen) {
      self.enter("patrol");
      self.send("patrol");
    } else if (self.is("chase") && seen) {
      const isNear = inSight && seen.position.distanceTo(self.position) < self.config.range;
      if (!isNear || self.remaining("rested") !== undefined) return self.send("follow", seen);
      self.enter("attack");
      self.send("stop");
      self.after(self.config.aim, "strike");
    } else if (self.is("attack") && seen) {
      self.face(seen.position, 8 * step);
    }
  },

  timers: {
    strike(self) {
      self.send("fireAt", self.data.lastSeenAt);
      self.enter("chase");
      self.after(self.config.rest, "rested");
    },
    rested() {},
  },

  on: {
    // Shot from behind or from afar, it comes to look, and then goes back to its round.
    damage(self) {
      if (self.is("patrol") && self.data.attacker?.isPlayer) self.send("goTo", self.data.attacker.position);
    },
    arrived(self) {
      if (self.is("patrol")) self.send("patrol");
    },
  },
});

/** A solid body whose feet are `below` its position. In metres. */
function body(width: number, height: number, below: number) {
  const box = new Box3(new Vector3(-width / 2, -below, -width / 2), new Vector3(width / 2, height - below, width / 2));
  return { box, solid: true };
}

const Shard = defineEntity({
  name: "shard",
  with: [rigidBody({ mass: 1, bounce: 0.3 })],
  body: { ...body(0.25, 0.14, 0.07), solid: false },
  model: "models/shard.glb",
  start: (self) => self.after(6, "vanish"),
  timers: { vanish: (self) => self.remove() },
});

const Bolt = defineEntity({ name: "bolt", with: [projectile({ speed: 12 }), emitter(Comet)] });

export const Sentinel = defineEntity({
  name: "sentinel",
  doc: "Shoots slow bolts. Aim its target at a path_corner, and it patrols.",
  with: [
    Enemy,
    pathfinder({ speed: 2.6 }),
    senses({ sightRange: 19 }),
    breakable({ health: 70, effect: Shatter, debris: { type: Shard, count: 10 } }),
    weapon({ projectile: Bolt, damage: 12, sound: "sounds/bolt.wav", effects: { impact: Sparks } }),
  ],
  body: body(0.9, 1.85, 0.75),
  model: "models/sentinel.glb",
  clips: { patrol: "Walk", chase: "Walk", attack: "Attack" },
});

export const Scarab = defineEntity({
  name: "scarab",
  doc: "Runs up and bites. Aim its target at a path_corner, and it patrols.",
  with: [
    Enemy,
    pathfinder({ speed: 4.5 }),
    senses({ sightRange: 24, fieldOfView: 200 }),
    breakable({ health: 35, effect: Shatter, debris: { type: Shard, count: 5 } }),
    weapon({ range: 1.8, damage: 8, knockback: 200 }),
  ],
  config: { range: t.float({ default: 1.6 }), aim: t.float({ default: 0.2 }), rest: t.float({ default: 0.6 }) },
  body: body(0.9, 0.7, 0.35),
  model: "models/scarab.glb",
  clips: { patrol: "Run" },
});

export const Warden = defineEntity({
  name: "warden",
  doc: "The boss. It sleeps until it is sent `wake`.",
  with: [
    Enemy,
    pathfinder({ speed: 2.4 }),
    senses({ sightRange: 60, fieldOfView: 360, memory: 60 }),
    breakable({ health: 700, effect: Boom, debris: { type: Shard, count: 40, impulse: 9 } }),
    weapon({ projectile: Bolt, pellets: 5, spread: 0.2, sound: "sounds/launch.wav", effects: { impact: Sparks } }),
  ],
  config: { range: t.float({ default: 24 }) },
  states: ["asleep"],
  inputs: { wake: t.signal() },
  on: { wake: (self) => self.enter("chase") },
  body: body(1.7, 3.7, 1.5),
  model: "models/warden.glb",
  clips: { asleep: "Idle", patrol: "Idle", chase: "Walk", attack: "Attack" },
});
