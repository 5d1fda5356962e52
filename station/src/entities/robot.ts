import { Box3, defineEntity, type Entity, health, t, Vector3, weapon } from "guff";
import { Blast } from "guff/effects";
import { tallyOf } from "../tally.js";
import { Bolt, BOLT_DAMAGE } from "./bolt.js";
import { Spark } from "./spark.js";
import { canSee, nearestCorner, nextCorner, spot, walkTo } from "./robot-senses.js";

/** As fractions of a player's speed. */
const PATROL_PACE = 0.18;
const CHASE_PACE = 0.4;
/** In metres. */
const FIRING_RANGE = 10;
const CORNER_RADIUS = 0.6;
const KEEP_AWAY = 2.5;
/** In seconds. */
const AIM_TIME = 0.6;
const RELOAD_TIME = 0.9;
const PATIENCE = 4;

/** As large as a player, so that any doorway fits. */
const BOX = new Box3(new Vector3(-15, -24, -15).divideScalar(32), new Vector3(15, 32, 15).divideScalar(32));
const STILL = { move: new Vector3() };
const HUM = "sounds/robot_hum.wav";
const SOUNDS = { alert: "sounds/robot_alert.wav", die: "sounds/robot_die.wav" };

export const Robot = defineEntity({
  name: "station_robot",
  doc: "Walks from one path_corner to the next, and shoots at any player that it sees.",
  with: [
    health({ max: 60 }),
    weapon({ projectile: Bolt, damage: BOLT_DAMAGE, impact: Spark, sound: "sounds/robot_shot.wav" }),
  ],
  body: { box: BOX, solid: true },
  model: "models/robot.glb",
  clips: { patrol: "Walk", watch: "Idle", chase: "Run", attack: "Attack" },
  loops: { patrol: HUM, watch: HUM, chase: HUM, attack: HUM },
  assets: Object.values(SOUNDS),
  events: [Blast],
  config: {
    target: t.ref({ doc: "The first path_corner" }),
    sight: t.float({ default: 14, min: 0, doc: "How far it sees" }),
  },
  data: {
    corner: t.ref(),
    enemy: t.ref(),
    lastSeen: t.vec3(),
    unseen: t.double({ doc: "Seconds since it saw its enemy" }),
    reload: t.double({ doc: "Seconds until it can aim again" }),
  },
  states: ["patrol", "watch", "chase", "attack", "dead"],
  map: { lengths: ["sight"], color: [255, 80, 40] },
  version: 2,
  migrate(saved) {
    const { damage, ...rest } = saved.data;
    saved.data = { ...rest, health: Math.max(0, Number(saved.config.health) - Number(damage)) };
    saved.renamed.outputs = { destroyed: "died" };
  },
  on: {
    damage({ data }) {
      if (data.attacker?.isPlayer)
        Object.assign(data, { enemy: data.attacker, lastSeen: data.attacker.position, unseen: 0 });
    },
    died(self) {
      const { world } = self;
      self.cancel("fire");
      self.solid = false;
      tallyOf(world).robots = (tallyOf(world).robots ?? 0) + 1;
      world.sound(SOUNDS.die, { at: self });
      world.emit(Blast, { scale: 0.5 }, { at: self });
    },
  },
  timers: {
    fire(self) {
      self.data.reload = RELOAD_TIME;
      self.enter("watch");
      self.send("fireAt", self.data.lastSeen);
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
