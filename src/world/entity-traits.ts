import type { Box3 } from "three";
import type { Signature } from "../components/component.js";
import type { EntityView, ViewContext } from "./view/entity-view.js";
import type { Entity, EntitySelf } from "./world.js";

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
  /** Booleans that are bits of `spawnflags`. */
  readonly flags?: { readonly [Key in keyof S["config"]]?: number };
  /** Config keys by the map keys that fill them, where the two differ. */
  readonly keys?: Readonly<Record<string, keyof S["config"] & string>>;
  /** Its colour in the level editor, from 0 to 255. */
  readonly color?: readonly [number, number, number];
}

/** A file's path; or a function of the entity, whose answer is read when it spawns. */
type Asset<S extends Signature> = string | ((self: Entity<S>) => string | undefined);

/** What `defineEntity` takes beyond `defineComponent`. */
export interface EntityTraits<S extends Signature = Signature, Timer extends string = string> {
  readonly body?: Body;
  /** A glTF, MD3 or 3DS file. It is lit by the level. */
  readonly model?: Asset<S>;
  /** The model's clip for each state. */
  readonly clips?: { readonly [State in S["state"]]?: string };
  /** The sound that it makes for as long as it is in each state. */
  readonly loops?: { readonly [State in S["state"]]?: Asset<S> };
  /** Other sounds, models and textures to load with the world. */
  readonly assets?: readonly Asset<S>[];
  /** Adds to its picture. It runs only where there is a screen, and must not change the entity. */
  readonly view?: (self: Entity<S>, context: ViewContext) => EntityView | void;
  /** Runs in each tick in which its body meets that of an entity that walks or moves. */
  readonly touch?: (self: EntitySelf<S, Timer>, other: Entity) => void;
  readonly map?: MapTraits<S>;
}
