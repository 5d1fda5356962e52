// What an effect is made of, as plain data, and the checks of it. The simulation and the view both read this.
import type { ColorRepresentation } from "three";
import {
  checkColor,
  checkNumber,
  checkOptions,
  type Entity,
  type EntityDefinition,
  GuffError,
} from "../world/public.js";
import type { NumberRange, Vec3, WorldEvent } from "../world/public.js";

/** One number, or the least and the most of a random one. */
export type Span = number | readonly [least: number, most: number];

/** One value for a whole life, or up to eight that are spread evenly over it. */
export type OverLife<Value> = Value | readonly Value[];

/** How particles, decals, beams and trails look. */
export interface EffectLook {
  /** A texture's path, or "glow", "smoke", "flame", "drop", "ring", "hole" or "scorch", which need no file. */
  readonly image?: string;
  /** Default: white. */
  readonly color?: OverLife<ColorRepresentation>;
  /** Default: from 1 to 0. */
  readonly opacity?: OverLife<number>;
  /** From 0, the default, which the level lights and which hides what is behind, to 1, which adds its own light. */
  readonly glow?: number;
  /** A factor on the colour. Bloom spreads what is over 1. Default: 1. */
  readonly brightness?: number;
  /** How many can show at once. The oldest makes way. Default: 2048, or 256 decals. */
  readonly max?: number;
}

/** One kind of particle. Give it a `count`, a `rate` or both. */
export interface ParticleSpec extends EffectLook {
  /** How many burst out at once. */
  readonly count?: number;
  /** How many stream out in a second. */
  readonly rate?: number;
  /** In seconds. Default: 1. */
  readonly life?: Span;
  /** In metres a second. Default: 1. */
  readonly speed?: Span;
  /** The most that one strays from the direction, in radians. Default: π, which is every way. */
  readonly spread?: number;
  /** They start within this many metres of the place. Default: 0. */
  readonly radius?: number;
  /** In metres across. Default: 0.2. */
  readonly size?: OverLife<number>;
  /** The share by which one may be smaller or larger. Default: 0.25. */
  readonly sizeVariation?: number;
  /** Makes the image a flip-book of so many columns and rows, read from the top left. */
  readonly frames?: readonly [columns: number, rows: number];
  /** Loops the flip-book at so many frames a second. By default it plays once over a life. */
  readonly frameRate?: number;
  /** Draws each longer, by the way that it travels in so many seconds. */
  readonly stretch?: number;
  /** Starts each at a random angle, and turns it by up to so many radians a second. */
  readonly spin?: number;
  /** Lays each across its way, as a ripple, in place of facing the camera. */
  readonly flat?: boolean;
  /** In metres a second squared, downwards. Smoke rises with a negative one. Default: 0. */
  readonly gravity?: number;
  /** How fast the air slows it, per second. Default: 0. */
  readonly drag?: number;
  /** Makes it meet what is solid, and keep this share of its speed. */
  readonly bounce?: number;
  /** Fades it over so many metres towards the floor and the nearest wall, which would else cut it with a hard edge. */
  readonly soft?: number;
}

/** A mark on the surfaces around the place, facing the direction. */
export interface DecalSpec extends EffectLook {
  /** In metres across. Default: 0.25. */
  readonly size?: Span;
  /** In seconds. Default: 30. */
  readonly life?: number;
}

/** A ribbon behind the entity that the effect is at. */
export interface TrailSpec extends EffectLook {
  /** In metres. Default: 0.1. */
  readonly width?: OverLife<number>;
  /** In seconds. Default: 0.3. */
  readonly life?: number;
}

/** A ribbon from the place, along the direction. */
export interface BeamSpec extends TrailSpec {
  /** How many metres it may stray from the straight line, as lightning does. Default: 0. */
  readonly jitter?: number;
}

/** A light that flares and fades. On an emitter, it flickers. */
export interface FlashSpec {
  /** Default: white. */
  readonly color?: ColorRepresentation;
  /** As a three.js `PointLight`'s. Default: 10. */
  readonly intensity?: number;
  /** How far it reaches, in metres. Default: 8. */
  readonly radius?: number;
  /** In seconds. Default: 0.2. */
  readonly life?: number;
}

/** A shake of the picture. It does not move the aim. */
export interface ShakeSpec {
  /** The share of the screen's height that the picture moves by, at the place itself. Default: 0.02. */
  readonly strength?: number;
  /** It is felt within so many metres. Default: 15. */
  readonly radius?: number;
  /** In seconds. Default: 0.5. */
  readonly life?: number;
}

/** What `defineEffect` takes. */
export interface EffectSpec {
  /** The name of its event, and what a mapper calls it. */
  readonly name: string;
  /** Effects to build on. Their particles join its own. Of any other part, the last one given wins. */
  readonly with?: readonly Effect[];
  readonly particles?: ParticleSpec | readonly ParticleSpec[];
  readonly decal?: DecalSpec;
  readonly beam?: BeamSpec;
  readonly trail?: TrailSpec;
  readonly flash?: FlashSpec;
  readonly shake?: ShakeSpec;
  /** A path. On an emitter, it loops. */
  readonly sound?: string;
  /** Default: 1. */
  readonly volume?: number;
  /** How many seconds its streams and trail run when it is emitted. Default: 1. */
  readonly duration?: number;
}

/** What `world.emit` takes with an effect. */
export interface EffectValue {
  /** Where it points, such as a surface's normal. Default: up. */
  readonly direction?: Vec3;
  /** A factor on its sizes, speeds and reach. Default: 1. */
  readonly scale?: number;
  /** Of its beam, in metres. Default: as far as the first wall. */
  readonly length?: number;
}

/** What `defineEffect` gives: an event that a view shows. */
export type Effect = WorldEvent<EffectValue | undefined>;

/** An effect with its `with` folded in, and the emitters that run it. */
export interface EffectParts extends Omit<EffectSpec, "with" | "particles"> {
  readonly particles: readonly ParticleSpec[];
  readonly emitters: EmitterRule[];
}

/** When and where the entities of one definition run an effect. Vectors are in the entity's own space. */
export interface EmitterRule {
  readonly definition: EntityDefinition;
  readonly offset: Vec3;
  isOn(entity: Entity): boolean;
  directionOf(entity: Entity): Vec3;
  scaleOf(entity: Entity): number;
}

export const PARTS = new WeakMap<WorldEvent, EffectParts>();

export const MOST_KEYS = 8;
export const MOST_PARTICLE_KINDS = 16;
const MOST_AT_ONCE = 100_000;

export function partsOf(effect: Effect, owner: string): EffectParts {
  const parts = PARTS.get(effect);
  if (!parts) throw new GuffError("bad-argument", `${owner} must be what defineEffect gives.`);
  return parts;
}

/** Whether an emitter has anything to keep running. */
export function isSteady({ particles, trail, beam }: EffectParts): boolean {
  return Boolean(trail ?? beam) || particles.some(({ rate }) => rate);
}

export function listOf<Item>(items: Item | readonly Item[]): readonly Item[] {
  return Array.isArray(items) ? items : [items as Item];
}

/** Throws for a bad value. `name` begins the message. */
type Check = (value: never, name: string) => unknown;

function number(range: NumberRange): Check {
  return (value, name) => checkNumber(value, name, range);
}

function ofType(type: string): Check {
  return (value: unknown, name) => typeof value === type || refuse(name, `of the type ${type}`);
}

function list(check: Check, least: number, most: number): Check {
  return (values: never[], name) => {
    const fits = Array.isArray(values) && values.length >= least && values.length <= most;
    if (!fits) refuse(name, `a list of ${least === most ? most : `${least} to ${most}`}`);
    for (const value of values) check(value, name);
  };
}

function oneOrList(check: Check, least: number, most: number): Check {
  return (value, name) => (Array.isArray(value) ? list(check, least, most) : check)(value, name);
}

function group(checks: Record<string, Check>): Check {
  return (options: Record<string, never>, name) => {
    checkOptions(options, Object.keys(checks), name);
    for (const [key, value] of Object.entries(options)) if (value !== undefined) checks[key](value, `${name}.${key}`);
  };
}

function refuse(name: string, wanted: string): never {
  throw new GuffError("bad-argument", `${name} must be ${wanted}.`);
}

const [positive, zeroOrMore, share] = [number({ over: 0 }), number({ min: 0 }), number({ min: 0, max: 1 })];
const span = (check: Check): Check => oneOrList(check, 2, 2);
const overLife = (check: Check): Check => oneOrList(check, 1, MOST_KEYS);

const LOOK = {
  image: ofType("string"),
  color: overLife(checkColor),
  opacity: overLife(share),
  glow: share,
  brightness: zeroOrMore,
  max: number({ min: 1, max: MOST_AT_ONCE, whole: true }),
};
const TRAIL = { ...LOOK, width: overLife(zeroOrMore), life: positive };

const checkParticleKeys = group({
  ...LOOK,
  count: number({ min: 0, max: MOST_AT_ONCE, whole: true }),
  rate: number({ min: 0, max: MOST_AT_ONCE }),
  life: span(positive),
  speed: span(zeroOrMore),
  spread: number({ min: 0, max: Math.PI }),
  radius: zeroOrMore,
  size: overLife(zeroOrMore),
  sizeVariation: share,
  frames: list(number({ min: 1, whole: true }), 2, 2),
  frameRate: positive,
  stretch: zeroOrMore,
  spin: zeroOrMore,
  flat: ofType("boolean"),
  gravity: number({}),
  drag: zeroOrMore,
  bounce: share,
  soft: zeroOrMore,
} satisfies Record<keyof ParticleSpec, Check>);

function checkParticles(spec: ParticleSpec, name: string): void {
  checkParticleKeys(spec as never, name);
  if (spec.count === undefined && spec.rate === undefined) refuse(name, 'given a "count" or a "rate"');
}

const checkKeys = group({
  name: ofType("string"),
  with: list(partsOf, 0, MOST_PARTICLE_KINDS),
  particles: oneOrList(checkParticles, 0, MOST_PARTICLE_KINDS),
  decal: group({ ...LOOK, max: number({ min: 1, max: 4096, whole: true }), size: span(positive), life: positive }),
  beam: group({ ...TRAIL, jitter: zeroOrMore }),
  trail: group(TRAIL),
  flash: group({ color: checkColor, intensity: zeroOrMore, radius: positive, life: positive }),
  shake: group({ strength: share, radius: positive, life: positive }),
  sound: ofType("string"),
  volume: zeroOrMore,
  duration: positive,
} satisfies Record<keyof EffectSpec, Check>);

export function checkEffect(spec: EffectSpec): void {
  checkKeys(spec as never, typeof spec?.name === "string" ? `The effect ${spec.name}` : "defineEffect");
}
