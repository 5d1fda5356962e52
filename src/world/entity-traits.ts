import type { Box3 } from "three";
import type { Signature } from "../components/component.js";
import type { ComponentDefinition, Declared, Definition } from "../components/definition.js";
import { chainHandlers, type Layer, mergeEach, mergeOne } from "../components/mixins.js";
import type { Vec3 } from "../components/types/property-type.js";
import type { MovementOptions } from "./movement-options.js";
import type { EntityView, ViewContext } from "./view/view-context.js";
import type { BodyShape, Entity, EntitySelf, ShapeContext, System, WorldEvent } from "./world.js";

/** A box around the position, which never turns; or the brushes that the map gives the entity. */
export type Body =
  | { readonly box: Box3; readonly solid?: boolean }
  | { readonly brush: true; readonly solid?: boolean };

/** How a definition appears in maps and in the level editor. */
export interface MapTraits<S extends Signature = Signature> {
  /** The slot that wires from `target` keys end in. Default: the first input. */
  readonly input?: keyof S["inputs"] & string;
  /** The slot that its `target` key wires. Default: the first output. */
  readonly output?: keyof S["outputs"] & string;
  /** Numbers that maps give in map units, or units a second. They arrive in metres. */
  readonly lengths?: readonly (keyof S["config"] & string)[];
  /** Vectors that are no positions, such as colours. They arrive as written. */
  readonly plain?: readonly (keyof S["config"] & string)[];
  /** Keys that it is of no use without. A map that leaves one out gets a warning. */
  readonly required?: readonly (keyof S["config"] & string)[];
  /** Strings that name a definition, in any case. A map that names none gets a warning. */
  readonly classnames?: readonly (keyof S["config"] & string)[];
  /** Booleans that are bits of `spawnflags`. */
  readonly flags?: { readonly [Key in keyof S["config"]]?: number };
  /** Config keys by the map keys that fill them, where the two differ. */
  readonly keys?: Readonly<Record<string, keyof S["config"] & string>>;
  /** Its colour in the level editor, from 0 to 255. */
  readonly color?: readonly [number, number, number];
}

/** A file's path; or a function of the entity, whose answer is read when it spawns. */
export type EntityAsset<S extends Signature> = string | ((self: Entity<S>) => string | undefined);

/** What `defineEntity` takes beyond `defineComponent`. */
export interface EntityTraits<S extends Signature = Signature, Timer extends string = string> {
  readonly body?: Body;
  /** Gives each entity a body that turns. It runs before the entity is placed or configured. */
  readonly shape?: (self: Entity<S>, context: ShapeContext) => BodyShape;
  /** How `world.walk` moves it, and its size and eyes. The keys of its `with` count too. */
  readonly movement?: MovementOptions;
  /** A glTF, OBJ, MD3, 3DS or ASE file. It is lit by the level. */
  readonly model?: EntityAsset<S>;
  /** The model's clip for each state. */
  readonly clips?: { readonly [State in S["state"]]?: string };
  /** The sound that it makes for as long as it is in each state. */
  readonly loops?: { readonly [State in S["state"]]?: EntityAsset<S> };
  /** Other sounds, models and textures to load with the world. */
  readonly assets?: readonly EntityAsset<S>[];
  /** Adds to its picture. It runs only where there is a screen, and must not change the entity. */
  readonly view?: (self: Entity<S>, context: ViewContext) => EntityView | void;
  /** Runs in each tick in which its body meets that of an entity that walks or moves. */
  readonly touch?: (self: EntitySelf<S, Timer>, other: Entity) => void;
  /** Says that `touch` only moves the toucher, as a jump pad's does, so that a client may run it ahead of the server. */
  readonly predictsTouch?: boolean | ((self: Entity<S>) => boolean);
  /** Whether it hangs in the air, so that a mover which passes beneath does not carry it off. */
  readonly hangs?: (self: Entity<S>) => boolean;
  /** For a door or a lift: the position at which its brushes shut an area portal, and so hide what lies behind. */
  readonly shutAt?: (self: Entity<S>) => Vec3;
  /** For a player: the data fields that go with it to the next level. The others start afresh there. */
  readonly carry?: readonly (keyof S["data"] & string)[];
  /** Definitions that it spawns. A world knows them as if they were among its `entities`. */
  readonly spawns?: readonly Definition[];
  /** The systems that it needs. A world starts those of all its `entities`. */
  readonly systems?: readonly System[];
  /** The events that it emits. */
  readonly events?: readonly WorldEvent[];
  readonly map?: MapTraits<S>;
}

/** What `defineEntity` added to a definition; undefined for a plain component or a composite. */
export function traitsOfDefinition(definition: Definition): EntityTraits | undefined {
  return (definition as ComponentDefinition).traits;
}

/** Folds the traits of a definition and of its `with` into one. */
export function mergeTraits(all: readonly Layer<Declared>[]): EntityTraits {
  const layers = all.map((layer) => ({ ...layer, declared: (layer.declared.traits ?? {}) as EntityTraits }));
  if (layers.length === 1) return layers[0].declared;
  const each = layers.map(({ declared }) => declared);
  const touches = each.filter(({ touch }) => touch);
  const clips = mergeEach(layers, "clips", ({ clips }) => clips as Record<string, string>);
  const loops = mergeEach(layers, "loops", ({ loops }) => loops as Record<string, EntityAsset<Signature>>);
  return Object.freeze({
    body: mergeOne(layers, "a body", ({ body }) => body),
    movement: mergeEach(layers, "movement", ({ movement }) => movement as Record<string, number>),
    shape: mergeOne(layers, "a shape", ({ shape }) => shape),
    model: mergeOne(layers, "a model", ({ model }) => model),
    hangs: mergeOne(layers, "hangs", ({ hangs }) => hangs),
    shutAt: mergeOne(layers, "shutAt", ({ shutAt }) => shutAt),
    clips,
    loops,
    assets: each.flatMap(({ assets }) => assets ?? []),
    view: joinViews(each.flatMap(({ view }) => view ?? [])),
    touch: chainHandlers(layers, ({ touch }) => touch),
    // The last to add a touch speaks for all of them.
    predictsTouch: each.findLast((traits) => traits === touches.at(-1) || traits.predictsTouch !== undefined)
      ?.predictsTouch,
    carry: [...new Set(each.flatMap(({ carry }) => carry ?? []))],
    spawns: each.flatMap(({ spawns }) => spawns ?? []),
    systems: [...new Set(each.flatMap(({ systems }) => systems ?? []))],
    events: [...new Set(each.flatMap(({ events }) => events ?? []))],
    map: mergeMapTraits(layers.map((layer) => ({ ...layer, declared: layer.declared.map ?? {} }))),
  });
}

function mergeMapTraits(layers: readonly Layer<MapTraits>[]): MapTraits {
  const maps = layers.map(({ declared }) => declared);
  const ownFirst = [maps.at(-1)!, ...maps];
  return {
    input: ownFirst.find(({ input }) => input)?.input,
    output: ownFirst.find(({ output }) => output)?.output,
    color: ownFirst.find(({ color }) => color)?.color,
    required: maps.flatMap(({ required }) => required ?? []),
    classnames: maps.flatMap(({ classnames }) => classnames ?? []),
    lengths: maps.flatMap(({ lengths }) => lengths ?? []),
    plain: maps.flatMap(({ plain }) => plain ?? []),
    flags: mergeEach(layers, "map.flags", ({ flags }) => flags as Record<string, number>),
    keys: mergeEach(layers, "map.keys", ({ keys }) => keys),
  };
}

/** Each adds to the picture. */
function joinViews(views: readonly NonNullable<EntityTraits["view"]>[]): EntityTraits["view"] {
  if (views.length <= 1) return views[0];
  return (self, context) => {
    const results = views.map((view) => view(self, context));
    return {
      update(delta) {
        for (const result of results) result?.update?.(delta);
      },
    };
  };
}
