/**
 * Weapons. `Armed` holds what all of an entity's weapons share: which is in hand, the cooldown and the count of shots.
 * Each call of `weapon` adds one weapon to that. What a shot does where it lands is in shot.ts.
 *
 * A client runs its player's trigger, cooldown and ammunition ahead of the server. Only the server traces shots.
 */
import { Vector3 } from "three";
import {
  defineEntity,
  defineEvent,
  type Entity,
  type EntityDefinition,
  type EntityOf,
  exact,
  t,
} from "../../world/public.js";
import { countOf } from "../carrying.js";
import { type Blast, checkBlast, Explosion } from "./explosion.js";
import { changeCount, Inventory } from "./inventory.js";
import { checkPart, type PartEffect, POSITIVE, ZERO_OR_MORE } from "./options.js";
import { Impact, land, launch, type Shot } from "./shot.js";
import { type HeldModel, showWeapon } from "./weapon-view.js";

/** A cooldown that should have run out may keep this much by rounding, in seconds. */
const ROUNDING = 1e-9;
const MOST_PELLETS = 256;
/** In metres, from the eye: where effects take the muzzle to be. */
const MUZZLE = { ahead: 0.6, below: 0.2 };

/** A weapon was fired, at its holder. The value is the weapon's name. */
export const Fired = defineEvent("guff:fired", t.string());

/** What all of an entity's weapons share. `weapon` brings it, and an `Inventory` for ammunition. */
export const Armed = defineEntity({
  name: "armed",
  with: [Inventory],
  data: {
    weapon: t.string({ doc: "The name of the weapon in hand" }),
    weapons: t.vector(t.string(), { visibility: "owner", doc: "The names of those that it has" }),
    cooldown: t.double({ visibility: "owner", doc: "Seconds until it can fire" }),
    shots: t.integer({ doc: "How often it has fired" }),
  },
  inputs: {
    fire: t.signal({ doc: "Fires the weapon in hand where it looks" }),
    fireAt: t.vec3({ doc: "Fires the weapon in hand at a point" }),
    select: t.string({ doc: "Takes one of its weapons in hand" }),
  },
  events: [Fired, Impact, Explosion],
  carry: ["weapon", "weapons"],
  on: {
    select({ data }, name) {
      if (data.weapons.includes(name)) data.weapon = name;
    },
  },
  tick({ data, input }, step) {
    // What a tick overshoots counts towards the next shot, so the rate of fire is the same at any tick rate.
    data.cooldown = data.cooldown > ROUNDING ? data.cooldown - step : 0;
    if (input.pressed.length === 0) return;
    const { weapons } = data;
    const turn = Number(input.pressed.includes("nextWeapon")) - Number(input.pressed.includes("previousWeapon"));
    if (turn !== 0) data.weapon = weapons.at((weapons.indexOf(data.weapon) + turn) % weapons.length) ?? "";
  },
});

type Holder = EntityOf<typeof Armed>;

/** The effects of a weapon, from `guff/effects`. */
export interface WeaponEffects {
  /** Just ahead of the holder, along the aim. */
  readonly muzzle?: PartEffect;
  /** An effect with a beam, from the muzzle to where each pellet lands. A projectile has none. */
  readonly tracer?: PartEffect;
  /** Where a shot lands, along the surface's normal. */
  readonly impact?: PartEffect;
}

/** For `weapon`. */
export interface WeaponOptions {
  /** What `data.weapon` and `select` call it. Two of one name, with two actions, are one weapon's two ways to fire. */
  readonly name?: string;
  /** The holder has the weapon only while its inventory has this. It is also the default name. */
  readonly item?: string;
  /** Default: "fire". */
  readonly action?: string;
  /** False takes a new press for each shot. Default: true. */
  readonly automatic?: boolean;
  /** The seconds between shots. Default: 0.25. */
  readonly cooldown?: number;
  /** The item that it uses up. Without one, it never runs out. */
  readonly ammo?: string;
  /** Default: 1. */
  readonly ammoPerShot?: number;
  /** For each pellet. Default: 10. */
  readonly damage?: number;
  /** For each pellet: an impulse along the shot, in newton-seconds. Default: 0. */
  readonly knockback?: number;
  /** Default: 1. */
  readonly pellets?: number;
  /** The most that a pellet strays from the aim, in radians. Default: 0. */
  readonly spread?: number;
  /** In metres, for a weapon that hits at once. Default: 100. */
  readonly range?: number;
  /** A definition with `projectile()`, to launch. Without one, the weapon hits at once. */
  readonly projectile?: EntityDefinition;
  /** A blast where it lands, on top of `damage`. Its damage and knock-back default to the weapon's. */
  readonly splash?: Blast;
  /** A definition to spawn where it lands, such as a spark. */
  readonly impact?: EntityDefinition;
  readonly effects?: WeaponEffects;
  /** The sound of a shot. */
  readonly sound?: string;
  /** The model in hand: its path, or that and how it is held. */
  readonly model?: string | HeldModel;
}

const RULES = {
  name: "string",
  item: "string",
  action: "string",
  automatic: "boolean",
  cooldown: ZERO_OR_MORE,
  ammo: "string",
  ammoPerShot: { min: 1, whole: true },
  damage: ZERO_OR_MORE,
  knockback: ZERO_OR_MORE,
  pellets: { min: 1, max: MOST_PELLETS, whole: true },
  spread: { min: 0, max: 1.5 },
  range: POSITIVE,
  projectile: "object",
  splash: "object",
  impact: "object",
  effects: "object",
  sound: "string",
  model: "object",
} as const;

/** Gives an entity a weapon. A player fires it with an action, and anything else by sending `fire` or `fireAt`. */
export function weapon(options: WeaponOptions = {}): typeof Armed {
  const model = typeof options?.model === "string" ? { path: options.model } : options?.model;
  checkPart(model ? { ...options, model } : options, RULES, "weapon");
  if (options.splash) checkBlast(options.splash, "a weapon's splash");
  const { effects = {} } = options;
  checkPart(effects, { muzzle: "object", tracer: "object", impact: "object" }, "a weapon's effects");
  if (model) {
    const rules = { path: "string", position: "object", scale: POSITIVE, yaw: {}, flash: ZERO_OR_MORE } as const;
    checkPart(model, rules, "a weapon's model", ["path"]);
  }
  const { item, name = item ?? "weapon", action = "fire", automatic = true } = options;
  const fire = triggerOf(name, options);

  /** Keeps the holder's list of weapons, and the one in hand, true to its inventory. */
  function takeStock(holder: Holder): void {
    const { data } = holder;
    const isOwned = item === undefined || countOf(holder, item) > 0;
    if (isOwned !== data.weapons.includes(name)) {
      data.weapons = isOwned ? [...data.weapons, name] : data.weapons.filter((other) => other !== name);
    }
    if (isOwned && data.weapon === "") data.weapon = name;
    if (!isOwned && data.weapon === name) data.weapon = data.weapons[0] ?? "";
  }

  return defineEntity({
    name: `weapon ${name} ${action}`,
    with: [Armed],
    assets: [options.sound, model?.path].flatMap((path) => path ?? []),
    spawns: [options.projectile, options.impact].flatMap((type) => type ?? []),
    events: [effects.muzzle, effects.tracer, effects.impact].flatMap((effect) => effect ?? []),
    view: model && ((self, context) => showWeapon(self, context, name, model)),
    start: takeStock,
    on: {
      fire: (self) => fire(self, self.forward()),
      fireAt(self, point) {
        const way = new Vector3().subVectors(point, self.eye());
        fire(self, way.lengthSq() > 0 ? way.normalize() : self.forward());
      },
      give(self, stack) {
        if (stack.name !== item || self.data.weapons.includes(name)) return;
        takeStock(self);
        self.send("select", name);
      },
    },
    tick(self) {
      takeStock(self);
      const { pressed, down } = self.input;
      if (pressed.includes(action) || (automatic && down.includes(action))) fire(self, self.forward());
    },
  });
}

/** Gives a function that fires one weapon, if it is in hand, ready and loaded. */
function triggerOf(name: string, options: WeaponOptions): (holder: Holder, aim: Vector3) => void {
  const { cooldown = 0.25, ammo, ammoPerShot = 1, pellets = 1, spread = 0, range = 100, projectile, sound } = options;
  const { damage = 10, knockback = 0, splash, impact, effects = {} } = options;
  const shot: Shot = {
    weapon: name,
    damage,
    knockback,
    splash: {
      radius: splash?.radius ?? 0,
      damage: splash?.damage ?? damage,
      knockback: splash?.knockback ?? knockback,
    },
    impact: impact?.name ?? "",
    effect: effects.impact?.name ?? "",
  };

  return (holder, aim) => {
    const { data, world } = holder;
    if (data.weapon !== name || data.cooldown > ROUNDING || (holder as Entity).state === "dead") return;
    if (ammo !== undefined && countOf(holder, ammo) < ammoPerShot) return;
    if (ammo !== undefined) changeCount(holder, ammo, -ammoPerShot);
    data.cooldown += cooldown;
    data.shots++;
    if (world.isClient) return;

    world.emit(Fired, name, { at: holder });
    if (sound) world.sound(sound, { at: holder });
    if (effects.muzzle) world.emit(effects.muzzle, { direction: aim }, { at: muzzleOf(holder, aim) });
    for (let pellet = 0; pellet < pellets; pellet++) {
      const direction = spread > 0 ? stray(holder, aim, spread) : aim;
      if (projectile) launch(projectile.name, shot, holder, direction);
      else hitscan(shot, holder, direction, range, effects.tracer);
    }
  };
}

function hitscan(shot: Shot, shooter: Entity, direction: Vector3, range: number, tracer?: PartEffect): void {
  const eye = shooter.eye();
  const hit = shooter.world.traceRay(eye, eye.clone().addScaledVector(direction, range), { ignore: shooter });
  if (tracer) {
    const muzzle = muzzleOf(shooter, direction);
    const way = hit.point.clone().sub(muzzle);
    shooter.world.emit(tracer, { direction: way, length: way.length() }, { at: muzzle });
  }
  if (hit.fraction < 1) land(shooter.world, shot, hit, direction, shooter);
}

function muzzleOf(holder: Entity, aim: Vector3): Vector3 {
  const muzzle = holder.eye().addScaledVector(aim, MUZZLE.ahead);
  return muzzle.setY(muzzle.y - MUZZLE.below);
}

/** A direction picked evenly from the cone around an aim. */
function stray({ world: { random } }: Entity, aim: Vector3, spread: number): Vector3 {
  const off = spread * Math.sqrt(random.next());
  const around = random.float(-Math.PI, Math.PI);
  const right = (Math.abs(aim.y) < 0.9 ? new Vector3(0, 1, 0) : new Vector3(1, 0, 0)).cross(aim).normalize();
  const up = aim.clone().cross(right);
  const aside = right.multiplyScalar(exact.cos(around)).addScaledVector(up, exact.sin(around));
  return aside.multiplyScalar(exact.sin(off)).addScaledVector(aim, exact.cos(off));
}
