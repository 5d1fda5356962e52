import { defineEntity, type Entity, t, Vector3 } from "guff";
import { tallyOf } from "../tally.js";
import { Bolt } from "./bolt.js";
import { HUMAN_BOX } from "./player.js";
import { canSee, nearestCorner, nextCorner, spot, walkTo } from "./robot-senses.js";

/** As fractions of a player's speed. */
const PATROL_PACE = 0.18;
const CHASE_PACE = 0.4;
/** In metres. */
const FIRING_RANGE = 10;
const CORNER_RADIUS = 0.6;
const KEEP_AWAY = 2.5;
/** In metres a second. */
const BOLT_SPEED = 11;
/** In seconds. */
const AIM_TIME = 0.6;
const RELOAD_TIME = 0.9;
const PATIENCE = 4;

const STILL = { move: new Vector3() };
const HUM = "sounds/robot_hum.wav";
const SOUNDS = { alert: "sounds/robot_alert.wav", shot: "sounds/robot_shot.wav", die: "sounds/robot_die.wav" };

export const Robot = defineEntity({
  name: "station_robot",
  doc: "Walks from one path_corner to the next, and shoots at any player that it sees.",
  body: { box: HUMAN_BOX, solid: true },
  model: "models/robot.glb",
  clips: { patrol: "Walk", watch: "Idle", chase: "Run", attack: "Attack" },
  loops: { patrol: HUM, watch: HUM, chase: HUM, attack: HUM },
  assets: Object.values(SOUNDS),
  config: {
    target: t.ref({ doc: "The first path_corner" }),
    health: t.float({ default: 60, min: 1 }),
    sight: t.float({ default: 14, min: 0, doc: "How far it sees" }),
  },
  data: {
    damage: t.float(),
    corner: t.ref(),
    enemy: t.ref(),
    lastSeen: t.vec3(),
    unseen: t.double({ doc: "Seconds since it saw its enemy" }),
    reload: t.double({ doc: "Seconds until it can aim again" }),
  },
  states: ["patrol", "watch", "chase", "attack", "dead"],
  inputs: { damage: t.float({ min: 0 }) },
  outputs: { destroyed: t.signal() },
  map: { lengths: ["sight"], color: [255, 80, 40] },
  on: {
    damage(self, amount) {
      if (self.is("dead")) return;
      const { world, data } = self;
      data.damage += amount;
      const attacker = world.players.find((player) => player === world.activator);
      if (attacker) Object.assign(data, { enemy: attacker, lastSeen: attacker.position, unseen: 0 });
      if (data.damage < self.config.health) return;

      self.cancel("fire");
      self.enter("dead");
      self.solid = false;
      tallyOf(world).robots = (tallyOf(world).robots ?? 0) + 1;
      world.sound(SOUNDS.die, { at: self });
      self.out.destroyed();
    },
  },
  timers: {
    fire(self) {
      self.data.reload = RELOAD_TIME;
      self.enter("watch");
      const muzzle = self.position.clone().setY(self.position.y + 0.5);
      const bolt = self.world.spawn(Bolt, { position: muzzle, config: { shooter: self } });
      bolt.velocity.copy(self.data.lastSeen).sub(self.position).setLength(BOLT_SPEED);
      self.world.sound(SOUNDS.shot, { at: self });
    },
  },
  tick(self, step) {
    const { world, data, config } = self;
    if (self.is("dead")) return world.walk(self, STILL, step);
    data.reload = Math.max(0, data.reload - step);

    let enemy: Entity | undefined = world.players.find((player) => player === data.enemy && !player.is("dead"));
    if (!enemy) {
      enemy = spot(self, config.sight);
      data.enemy = enemy ?? null;
      if (enemy) world.sound(SOUNDS.alert, { at: self });
    }

    if (!enemy) {
      data.corner ??= config.target;
      const corner = world.all("path_corner").find((candidate) => candidate === data.corner);
      if (!self.is("attack")) self.enter(corner ? "patrol" : "watch");
      if (!corner) return world.walk(self, STILL, step);
      if (walkTo(self, corner.position, PATROL_PACE, step) < CORNER_RADIUS) data.corner = nextCorner(corner);
      return;
    }

    const visible = canSee(self, enemy);
    data.unseen = visible ? 0 : data.unseen + step;
    if (visible) data.lastSeen = enemy.position;
    if (data.unseen > PATIENCE) {
      data.enemy = null;
      if (config.target) data.corner = nearestCorner(self) ?? data.corner;
    }

    const goal = new Vector3().copy(data.lastSeen);
    const distance = goal.distanceTo(self.position);
    const inRange = visible && distance < FIRING_RANGE;
    if (!self.is("attack") && inRange && data.reload === 0) {
      self.enter("attack");
      self.after(AIM_TIME, "fire");
    }
    if (!self.is("attack")) self.enter(distance > KEEP_AWAY ? "chase" : "watch");
    walkTo(self, goal, self.is("chase") ? CHASE_PACE : 0, step);
  },
  view(self, { model }) {
    return {
      update() {
        if (self.is("dead")) model?.play("Die", { loop: false, fade: 0.1 });
      },
    };
  },
});
