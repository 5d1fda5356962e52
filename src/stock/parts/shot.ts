import type { Vector3 } from "three";
import { defineEntity, defineEvent, type Entity, exact, GuffError, Surface, t } from "../../world/public.js";
import type { ValueOf, World, WorldTrace } from "../../world/public.js";
import { explode, Explosion, strike } from "./explosion.js";
import { checkPart, POSITIVE, redeclare } from "./options.js";

/** In metres: how far off the surface a blast or an impact's entity stands, so that it is in the open. */
const STAND_OFF = 0.05;

/** What a bullet or a projectile does where it lands. */
const ShotType = t.struct(
  "WeaponShot",
  {
    weapon: t.string(),
    damage: t.float(),
    knockback: t.float(),
    splash: t.struct("WeaponSplash", { radius: t.float(), damage: t.float(), knockback: t.float() }),
    impact: t.string({ doc: "The classname of what it spawns" }),
    effect: t.string({ doc: "The name of the effect that it shows" }),
  },
  { visibility: "server" },
);

export type Shot = ValueOf<typeof ShotType>;

/** A shot landed: its weapon's name, the surface's normal and texture, and the entity that it hit, or null. */
export const Impact = defineEvent(
  "guff:impact",
  t.struct("Impact", { weapon: t.string(), normal: t.vec3(), texture: t.string(), entity: t.entity() }),
);

/** Does all that a shot does to what it has hit. A shot into the sky is gone. */
export function land(world: World, shot: Shot, hit: WorldTrace, direction: Vector3, shooter: Entity | null): void {
  const { point, normal, texture, entity } = hit;
  if (hit.surfaceFlags & (Surface.sky | Surface.noImpact)) return;
  world.emit(Impact, { weapon: shot.weapon, normal, texture, entity }, { at: point });
  const effect = shot.effect && world.eventTypes.find(({ name }) => name === shot.effect);
  if (effect) world.emit(effect, { direction: normal }, { at: point });
  const position = point.clone().addScaledVector(normal, STAND_OFF);
  if (entity) strike(entity, shot.damage, direction.clone().setLength(shot.knockback), shooter);
  if (shot.splash.radius > 0) explode(world, position, shot.splash, shooter);
  if (shot.impact) world.spawn(shot.impact, { position });
}

const config = {
  speed: t.float({ default: 25, min: 0, doc: "How fast it leaves the weapon" }),
  gravity: t.float({ doc: "The part of the world's gravity that pulls it" }),
  life: t.float({ default: 5, min: 0, doc: "Seconds until it is gone, if it hits nothing" }),
};

/** What a weapon launches. It flies until it hits something, and there does what its weapon says. */
export const Projectile = defineEntity({
  name: "projectile",
  config,
  data: { shooter: t.entity(), shot: ShotType },
  events: [Impact, Explosion],
  map: { lengths: ["speed"] },
  start: (self) => self.after(self.config.life, "expire"),
  timers: { expire: (self) => self.remove() },
  tick(self, step) {
    const { world, position, velocity, data } = self;
    const fall = world.gravity * self.config.gravity * step;
    const way = velocity.clone().setY(velocity.y - fall / 2);
    const hit = world.traceRay(position, position.clone().addScaledVector(way, step), { ignore: data.shooter ?? self });
    position.copy(hit.point);
    velocity.y -= fall;
    if (fall !== 0) pointAlong(self, velocity);
    if (hit.fraction === 1) return;
    self.remove();
    land(world, data.shot, hit, way, data.shooter);
  },
});

export function launch(type: string, shot: Shot, shooter: Entity, direction: Vector3): void {
  const flier = shooter.world.spawn(type, { position: shooter.eye() });
  if (!flier.isA(Projectile)) {
    shooter.world.remove(flier);
    throw new GuffError("bad-definition", `${shot.weapon} launches ${type}, which needs projectile() in its "with".`);
  }
  flier.data.shooter = shooter;
  flier.data.shot = shot;
  // It turns before the teleport, so that it is not drawn turning.
  pointAlong(flier, direction);
  flier.teleport(shooter.eye());
  flier.velocity.copy(direction).setLength(flier.config.speed);
}

function pointAlong(flier: Entity, { x, y, z }: Vector3): void {
  flier.yaw = exact.atan2(-x, -z);
  flier.pitch = exact.atan2(y, exact.hypot(x, z));
}

/** For `projectile`. Each is the default of a config key. */
export interface ProjectileOptions {
  /** In metres a second. Default: 25. */
  readonly speed?: number;
  /** The part of the world's gravity that pulls it. Default: 0. */
  readonly gravity?: number;
  /** The seconds until it is gone, if it hits nothing. Default: 5. */
  readonly life?: number;
}

/** `Projectile` with other defaults, for the `with` of a definition that gives it a name and looks. */
export function projectile(options: ProjectileOptions = {}): typeof Projectile {
  checkPart(options, { speed: POSITIVE, gravity: {}, life: POSITIVE }, "projectile");
  return defineEntity({ name: "projectile defaults", with: [Projectile], config: redeclare(config, { ...options }) });
}
