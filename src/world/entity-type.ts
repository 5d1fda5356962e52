import type { Component, Signature } from "../components/component.js";
import { type Definition, layerIdOf } from "../components/definition.js";
import { ONLY, type PropertyType } from "../components/types/property-type.js";
import { type FieldOptions, t as componentTypes } from "../components/types/t.js";
import { isEntity } from "./entity-handle.js";
import type { Entity } from "./world.js";

/** A reference that holds only entities: of a definition, or with it in their `with`; or, with none, any entity. */
function entity<S extends Signature = Signature>(
  definition?: Definition<S>,
  options?: FieldOptions,
): PropertyType<Entity<S> | null, "ref">;

function entity(definition?: Definition, options?: FieldOptions): PropertyType {
  // This refuses what is no definition.
  if (definition !== undefined) layerIdOf(definition);
  const only = {
    what: definition ? `a ${definition.name}` : "an entity",
    accepts: (component: object) =>
      isEntity(component as Component) && (!definition || (component as Entity).isA(definition)),
  };
  return Object.freeze({ ...componentTypes.ref(options), [ONLY]: only });
}

/** The types of config, data, slots and events. */
export const t: typeof componentTypes & { readonly entity: typeof entity } = Object.freeze({
  ...componentTypes,
  entity,
});
