import { Group } from "three";
import { messageOf, type Warning } from "../../core/errors.js";
import { lazyCode } from "../../core/lazy-code.js";
import type { Scope } from "../../core/scope.js";
import type { SystemDefinition } from "../systems/define-system.js";
import type { Meter } from "../systems/running-systems.js";
import type { EntityView, SystemViewContext } from "./view-context.js";

/** The parts of a world's view that its systems add. One that fails is a warning, and the rest of the view goes on. */
export class SystemViews {
  readonly #views = new Map<SystemDefinition, { view: EntityView; scope: Scope }>();
  readonly #warn: (warning: Warning) => void;

  constructor(warn: (warning: Warning) => void) {
    this.#warn = warn;
  }

  /** Each view gets an object and a scope of its own, which owns what it loads. It replaces any that the system had. */
  async load(systems: Iterable<SystemDefinition>, shared: SystemViewContext): Promise<void> {
    const downloads = [...systems].flatMap((system) => {
      const download = system.view && lazyCode(`showing ${system.name}`, system.view());
      return download ? download.then((module) => ({ system, show: module.default })) : [];
    });
    for (const { system, show } of await Promise.all(downloads)) {
      if (shared.scope.disposed) return;
      this.#views.get(system)?.scope.dispose();
      this.#views.delete(system);
      const [object, scope] = [new Group(), shared.scope.child()];
      object.name = system.name;
      shared.object.add(object);
      scope.defer(() => object.removeFromParent());
      try {
        const view = await show({
          ...shared,
          object,
          scope,
          loadModel: (path) => scope.adopt(shared.loadModel(path)),
          loadTexture: (path) => scope.adopt(shared.loadTexture(path)),
          loadSound: (path) => scope.adopt(shared.loadSound(path)),
        });
        this.#views.set(system, { view: view || {}, scope });
      } catch (error) {
        this.#fail(system, scope, error);
      }
    }
  }

  update(delta: number, meter?: Meter): void {
    for (const [system, { view, scope }] of this.#views) {
      meter?.begin("system", system.name);
      try {
        view.update?.(delta);
      } catch (error) {
        this.#fail(system, scope, error);
      }
      meter?.end();
    }
  }

  /** It would fail again in every frame, and what it has drawn would stand frozen. */
  #fail(system: SystemDefinition, scope: Scope, error: unknown): void {
    this.#views.delete(system);
    scope.dispose();
    this.#warn({ code: "bad-view", message: `Cannot show ${system.name}: ${messageOf(error)}` });
  }
}
