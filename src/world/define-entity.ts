import type { Signature } from "../components/component.js";
import {
  checkHandlers,
  COMPONENT_OPTIONS,
  type ComponentDefinition,
  type Declarations,
  type Declared,
  type Definition,
  mergeLayers,
  type MixedSignature,
  type MixedTimers,
  type NoFields,
  readLayers,
} from "../components/definition.js";
import type { Layer } from "../components/mixins.js";
import { badDefinition, checkSpec } from "../components/types/options.js";
import type { Fields, ValueOf } from "../components/types/property-type.js";
import { describeChoices } from "../core/suggest.js";
import { type Body, type EntityTraits, mergeTraits } from "./entity-traits.js";
import { checkEvents } from "./events.js";
import { checkMovement, checkProportions } from "./movement.js";
import { checkSystems } from "./systems/define-system.js";
import type { Entity, EntityDefinition, EntitySelf } from "./world.js";

/** The type of a definition's entities: `EntityOf<typeof Grunt>`. */
export type EntityOf<D> = D extends Definition<infer S> ? Entity<S> : never;

/** The handlers and traits that `defineEntity` takes. */
export interface EntityBehaviour<S extends Signature, Timer extends string> extends EntityTraits<S, Timer> {
  /** A handler for each in-slot. */
  on?: { [Name in keyof S["inputs"]]?: (self: EntitySelf<S, Timer>, value: ValueOf<S["inputs"][Name]>) => void };
  /** Runs when it spawns, but not when a save is continued. A map's entities are all placed and wired by then. */
  start?: (self: EntitySelf<S, Timer>) => void;
  tick?: (self: EntitySelf<S, Timer>, step: number) => void;
}

const LOOKS = ["model", "clips", "loops", "assets", "view"] as const;
const TRAITS = [
  ...LOOKS,
  "body",
  "shape",
  "movement",
  "touch",
  "predictsTouch",
  "hangs",
  "shutAt",
  "carry",
  "spawns",
  "systems",
  "events",
  "map",
];
const MAP_TRAITS = ["input", "output", "lengths", "plain", "required", "classnames", "flags", "keys", "color"];

/** Defines a component that has a place in a world. Its `name` is its classname in maps. */
export function defineEntity<
  Config extends Fields = NoFields,
  Data extends Fields = NoFields,
  const State extends string = never,
  Inputs extends Fields = NoFields,
  Outputs extends Fields = NoFields,
  Timer extends string = never,
  const With extends readonly Definition[] = [],
>(
  spec: Declarations<Config, Data, State, Inputs, Outputs, With> &
    NoInfer<EntityBehaviour<MixedSignature<With, Config, Data, State, Inputs, Outputs>, Timer | MixedTimers<With>>> & {
      timers?: Record<
        Timer,
        NoInfer<
          (
            self: EntitySelf<MixedSignature<With, Config, Data, State, Inputs, Outputs>, Timer | MixedTimers<With>>,
          ) => void
        >
      >;
    },
): EntityDefinition<MixedSignature<With, Config, Data, State, Inputs, Outputs>, Timer | MixedTimers<With>>;

export function defineEntity(spec: object): EntityDefinition {
  checkSpec(spec, [...COMPONENT_OPTIONS, ...TRAITS], "defineEntity");
  const traits = Object.fromEntries(Object.entries(spec).filter(([key]) => TRAITS.includes(key)));
  return entityOf(readLayers(spec, "defineEntity", Object.freeze(traits)));
}

/** A copy of an entity's definition that behaves the same, but looks and sounds as told: a model for the stock player. */
export function withLooks<S extends Signature, Timer extends string>(
  definition: EntityDefinition<S, Timer>,
  looks: NoInfer<Pick<EntityTraits<S>, "model" | "clips" | "loops" | "assets" | "view">>,
): EntityDefinition<S, Timer> {
  const { layers, traits } = (definition ?? {}) as Partial<ComponentDefinition>;
  if (!layers || !traits) throw badDefinition("withLooks takes what defineEntity gave, or a stock entity.");
  checkSpec(looks, LOOKS, "withLooks");
  const blanks = Object.fromEntries(Object.keys(looks).map((key) => [key, undefined]));
  const dressed = layers.map((layer) => {
    const changed = { ...layer.declared.traits, ...(layer === layers.at(-1) ? looks : blanks) };
    return { ...layer, revision: (layer.revision ?? 0) + 1, declared: { ...layer.declared, traits: changed } };
  });
  return entityOf(dressed) as EntityDefinition<S, Timer>;
}

function entityOf(layers: readonly Layer<Declared>[]): EntityDefinition {
  const component = mergeLayers(layers);
  checkTraits(layers.at(-1)!.declared.traits!, component);
  const traits = mergeTraits(layers);
  checkProportions(traits, component.name);
  return Object.freeze({ ...component, traits });
}

function checkTraits(traits: EntityTraits, definition: ComponentDefinition): void {
  const { name, states } = definition;
  const { body, clips = {}, loops = {}, assets = [], model = "", map = {}, systems = [], events = [] } = traits;
  const checkNames = (path: string, used: readonly (string | undefined)[], valid: readonly string[]): void => {
    const wrong = used.find((each) => each !== undefined && !valid.includes(each));
    if (wrong !== undefined) throw badDefinition(`${name}.${path} names "${wrong}". ${describeChoices(wrong, valid)}`);
  };

  if (body !== undefined) checkBody(body, `${name}.body`);
  if (traits.movement !== undefined) checkMovement(traits.movement, `${name}.movement`);
  for (const hook of ["shape", "touch", "view", "hangs", "shutAt"] as const) {
    if (traits[hook] !== undefined) checkHandlers({ [hook]: traits[hook] }, name);
  }
  const { spawns = [] } = traits;
  if (!Array.isArray(spawns) || !spawns.every((type) => Object.isFrozen(type) && typeof type?.name === "string")) {
    throw badDefinition(`${name}.spawns must be a list of definitions.`);
  }
  checkSystems(systems, `${name}.systems`);
  checkEvents(events, `${name}.events`);
  const isAsset = (asset: unknown): boolean => typeof asset === "string" || typeof asset === "function";
  if (!isAsset(model)) throw badDefinition(`${name}.model must be a path, or a function that gives one.`);
  if (!Array.isArray(assets) || !assets.every(isAsset)) throw badDefinition(`${name}.assets must be a list of paths.`);
  // Without states, its one state is "".
  checkNames("clips", Object.keys(clips), states.length > 0 ? states : [""]);
  checkNames("loops", Object.keys(loops), states.length > 0 ? states : [""]);

  const { carry = [] } = traits;
  if (!Array.isArray(carry)) throw badDefinition(`${name}.carry must be a list of the names of data fields.`);
  checkNames("carry", carry, Object.keys(definition.data));

  checkSpec(map, MAP_TRAITS, `${name}.map`);
  const config = Object.keys(definition.config);
  checkNames("map.input", [map.input], Object.keys(definition.inputs));
  checkNames("map.output", [map.output], Object.keys(definition.outputs));
  checkNames("map.lengths", map.lengths ?? [], config);
  checkNames("map.plain", map.plain ?? [], config);
  checkNames("map.required", map.required ?? [], config);
  checkNames("map.classnames", map.classnames ?? [], config);
  checkNames("map.flags", Object.keys(map.flags ?? {}), config);
  checkNames("map.keys", Object.values(map.keys ?? {}), config);
}

function checkBody(body: Body, path: string): void {
  checkSpec(body, ["box", "brush", "solid"], path);
  const box = "box" in body ? body.box : undefined;
  const isBox = box?.isBox3 === true && !box.isEmpty() && Number.isFinite(box.min.distanceTo(box.max));
  if ("brush" in body ? box === undefined && body.brush : isBox) return;
  throw badDefinition(`${path} needs either a box, which is a finite Box3 with min <= max, or brush: true.`);
}
