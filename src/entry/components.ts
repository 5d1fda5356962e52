export { GuffError } from "../core/errors.js";
export type { Component, Connection, Observer, Self } from "../components/component.js";
export { defineComposite } from "../components/composite.js";
export { type ComponentOf, defineComponent, type Definition, type Migration } from "../components/definition.js";
export type { Description } from "../components/describe.js";
export { ComponentManager } from "../components/manager.js";
export type { PropertyType, ValueOf } from "../components/types/property-type.js";
export { t } from "../components/types/t.js";
