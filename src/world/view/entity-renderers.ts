import { GRAPH } from "../../components/manager.js";
import type { Scope } from "../../core/scope.js";
import { placementOf } from "../entity-handle.js";
import { traitsOfDefinition } from "../entity-traits.js";
import { liveWorld } from "../live-world.js";
import type { Meter } from "../systems/running-systems.js";
import type { Entity, World } from "../world.js";
import { declaredAssets } from "./declared-assets.js";
import { brushesOf, EntityRenderer, type SharedView } from "./entity-renderer.js";
import { type AssetRequest, isAudio } from "./view-assets.js";

/** Keeps a renderer for each entity that has something to show or play. */
export class EntityRenderers {
  readonly #world: World;
  readonly #view: SharedView;
  readonly #scope: Scope;
  readonly #renderers = new Map<Entity, { renderer: EntityRenderer; scope: Scope }>();
  /** They wait for the next frame, so that no view runs inside a tick. */
  readonly #newcomers = new Set<Entity>();

  constructor(world: World, view: SharedView, scope: Scope) {
    this.#world = world;
    this.#view = view;
    this.#scope = scope;
    // Brushes come back with their entity. Those of one that has been removed do not.
    for (const brushes of view.level.models.slice(1)) brushes.removeFromParent();
    for (const entity of world.all()) this.#newcomers.add(entity);
    scope.own(world.on("spawn", (entity) => void this.#newcomers.add(entity)));
    scope.own(world.on("remove", (entity) => this.#remove(entity)));
  }

  /** What the present entities declare, and what those of the game's own definitions will, once spawned. */
  assets(): AssetRequest[] {
    const known = [...this.#world.manager[GRAPH].registry.definitions.values()];
    const builtIn = new Set(liveWorld(this.#world).prepared.parts.builtIns.definitions);
    const gameTypes = known.filter((each) => !builtIn.has(each));
    const shared = gameTypes.flatMap((each) => declaredAssets(each.name, traitsOfDefinition(each) ?? {}).all);
    const own = [...this.#newcomers].flatMap(
      (entity) => declaredAssets(entity.type, placementOf(entity).traits, entity).all,
    );
    return [...shared, ...own];
  }

  rendererOf(entity: Entity): EntityRenderer | undefined {
    return this.#renderers.get(entity)?.renderer;
  }

  /** Draws an entity anew in the next frame, unless it has been removed. */
  redraw(entity: Entity): void {
    this.#remove(entity);
    if (!entity.removed) this.#newcomers.add(entity);
  }

  update(delta: number, alpha: number, viewer: Entity | undefined, meter?: Meter): void {
    for (const entity of this.#newcomers) {
      this.#newcomers.delete(entity);
      this.#add(entity);
    }
    for (const [entity, { renderer }] of this.#renderers) {
      meter?.begin("entity", entity.type);
      renderer.update(delta, alpha, entity === viewer);
      meter?.end();
    }
  }

  #add(entity: Entity): void {
    const traits = placementOf(entity).traits;
    const assets = declaredAssets(entity.type, traits, entity);
    const hasBrushes = Boolean(brushesOf(entity, this.#view.level)?.children.length);
    if (!hasBrushes && !assets.model && assets.loops.size === 0 && !traits.view) {
      void this.#view.library.fetch(assets.all);
      return;
    }
    const scope = this.#scope.child();
    const renderer = new EntityRenderer({ entity, traits, assets, view: this.#view, scope });
    this.#renderers.set(entity, { renderer, scope });
    const looks = assets.all.filter((request) => !isAudio(request));
    void this.#view.library.fetch(assets.all);
    this.#view.library.whenReady(looks, () => renderer.addLooks());
  }

  #remove(entity: Entity): void {
    this.#newcomers.delete(entity);
    this.#renderers.get(entity)?.scope.dispose();
    this.#renderers.delete(entity);
  }
}
