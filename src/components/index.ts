export { GuffError } from "../core/errors.js";
export type { Component, Connection, Observer, Self } from "./component.js";
export { defineComposite } from "./composite.js";
export { type ComponentOf, defineComponent, type Definition, type Migration } from "./definition.js";
export type { Description } from "./describe.js";
export { ComponentManager } from "./manager.js";
export type { PropertyType, ValueOf } from "./types/property-type.js";
export { t } from "./types/t.js";
