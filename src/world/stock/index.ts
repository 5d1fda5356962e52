import type { Definition } from "../../components/definition.js";

/** The entities that every world knows, by classname. */
export const stock: Readonly<Record<string, Definition>> = Object.freeze({});
