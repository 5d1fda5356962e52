import type { Signature } from "../components/component.js";
import {
  checkHandlers,
  COMPONENT_OPTIONS,
  type ComponentDefinition,
  type Declarations,
  defineComponent,
  type Definition,
  type None,
  type SignatureFrom,
} from "../components/definition.js";
import { badDefinition, checkSpec } from "../components/types/options.js";
import type { Fields, ValueOf } from "../components/types/property-type.js";
import { describeChoices } from "../core/suggest.js";
import type { Body, EntityTraits } from "./entity-traits.js";
import type { Entity, EntityDefinition, EntitySelf } from "./world.js";

/** The type of a definition's entities: `EntityOf<typeof Grunt>`. */
export type EntityOf<D> = D extends Definition<infer S> ? Entity<S> : never;

interface Behaviour<S extends Signature, Timer extends string> extends EntityTraits<S, Timer> {
  /** A handler for each in-slot. */
  on?: { [Name in keyof S["inputs"]]?: (self: EntitySelf<S, Timer>, value: ValueOf<S["inputs"][Name]>) => void };
  /** Runs when it spawns, but not when a save is continued. A map's entities are all placed and wired by then. */
  start?: (self: EntitySelf<S, Timer>) => void;
  tick?: (self: EntitySelf<S, Timer>, step: number) => void;
}

const TRAITS = ["body", "model", "clips", "loops", "assets", "view", "touch", "map"];
const MAP_TRAITS = ["input", "output", "lengths", "plain", "flags", "keys", "color"];

/** Defines a component that has a place in a world. Its `name` is its classname in maps. */
export function defineEntity<
  Config extends Fields = None,
  Data extends Fields = None,
  const State extends string = never,
  Inputs extends Fields = None,
  Outputs extends Fields = None,
  Timer extends string = never,
>(
  spec: Declarations<Config, Data, State, Inputs, Outputs> &
    NoInfer<Behaviour<SignatureFrom<Config, Data, State, Inputs, Outputs>, Timer>> & {
      timers?: Record<
        Timer,
        NoInfer<(self: EntitySelf<SignatureFrom<Config, Data, State, Inputs, Outputs>, Timer>) => void>
      >;
    },
): EntityDefinition<SignatureFrom<Config, Data, State, Inputs, Outputs>>;

export function defineEntity(spec: object): EntityDefinition {
  checkSpec(spec, [...COMPONENT_OPTIONS, ...TRAITS], "defineEntity");
  const only = (keys: string[]) => Object.fromEntries(Object.entries(spec).filter(([key]) => keys.includes(key)));
  const component = defineComponent(only(COMPONENT_OPTIONS) as Definition) as ComponentDefinition;
  const traits: EntityTraits = Object.freeze(only(TRAITS));
  checkTraits(traits, component);
  return Object.freeze({ ...component, traits });
}

/** What `defineEntity` added to a definition; undefined for a plain component or a composite. */
export function traitsOfDefinition(definition: Definition): EntityTraits | undefined {
  return (definition as ComponentDefinition).traits;
}

export function checkTraits(traits: EntityTraits, definition: ComponentDefinition): void {
  const { name, states } = definition;
  const { body, clips = {}, loops = {}, assets = [], model = "", map = {}, touch, view } = traits;
  const checkNames = (path: string, used: readonly (string | undefined)[], valid: readonly string[]): void => {
    const wrong = used.find((each) => each !== undefined && !valid.includes(each));
    if (wrong !== undefined) throw badDefinition(`${name}.${path} names "${wrong}". ${describeChoices(wrong, valid)}`);
  };

  if (body !== undefined) checkBody(body, `${name}.body`);
  if (touch !== undefined) checkHandlers({ touch }, name);
  if (view !== undefined) checkHandlers({ view }, name);
  const isAsset = (asset: unknown): boolean => typeof asset === "string" || typeof asset === "function";
  if (!isAsset(model)) throw badDefinition(`${name}.model must be a path, or a function that gives one.`);
  if (!Array.isArray(assets) || !assets.every(isAsset)) throw badDefinition(`${name}.assets must be a list of paths.`);
  // Without states, its one state is "".
  checkNames("clips", Object.keys(clips), states.length > 0 ? states : [""]);
  checkNames("loops", Object.keys(loops), states.length > 0 ? states : [""]);

  checkSpec(map, MAP_TRAITS, `${name}.map`);
  const config = Object.keys(definition.config);
  checkNames("map.input", [map.input], Object.keys(definition.inputs));
  checkNames("map.output", [map.output], Object.keys(definition.outputs));
  checkNames("map.lengths", map.lengths ?? [], config);
  checkNames("map.plain", map.plain ?? [], config);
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
