import type { Signature } from "../components/component.js";
import type { ComponentDefinition, Definition } from "../components/definition.js";
import { badDefinition, checkSpec } from "../components/types/options.js";
import { checkTraits, traitsOfDefinition } from "./define-entity.js";
import type { EntityTraits } from "./entity-traits.js";
import type { EntityDefinition } from "./world.js";

const LOOKS = ["model", "clips", "loops", "assets", "view"] as const;

/** A copy of an entity's definition that behaves the same, but looks and sounds as told: a model for the stock player. */
export function withLooks<S extends Signature>(
  definition: EntityDefinition<S>,
  looks: NoInfer<Pick<EntityTraits<S>, (typeof LOOKS)[number]>>,
): EntityDefinition<S> {
  const original = definition as Definition as ComponentDefinition;
  const before = original && traitsOfDefinition(original);
  if (!before) throw badDefinition("withLooks takes what defineEntity gave, or a stock entity.");
  checkSpec(looks, LOOKS, "withLooks");
  const traits = Object.freeze({ ...before, ...(looks as EntityTraits) });
  checkTraits(traits, original);
  return Object.freeze({ ...definition, traits });
}
