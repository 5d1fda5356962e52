import type { Color, Mesh } from "three";
import type { Scope } from "../../core/scope.js";

/** Looks up the Quake III shader scripts that an MD3's surfaces name. */
export interface Scripts {
  /** `scope` holds what was loaded for the script. */
  find(shader: string, scope: Scope): Promise<ScriptedLook | undefined>;
}

/** A script is a coat, or else it is simple enough for an ordinary material. */
export interface ScriptedLook {
  readonly coat?: Coat;
  readonly image?: string;
  readonly cutOut?: boolean;
  readonly twoSided?: boolean;
}

/** A look that no ordinary material can show. */
export interface Coat {
  /** Gives the mesh materials of its own, which `scope` frees. */
  putOn(mesh: Mesh, wearer: Wearer, scope: Scope): void;
}

/** What a coat reads from its model whenever it is drawn. */
export interface Wearer {
  readonly time: number;
  readonly tint: Color;
  readonly tintAlpha: number;
}
