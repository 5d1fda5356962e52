import { GRAPH } from "../../components/manager.js";
import type { Scope } from "../../core/scope.js";
import { stock } from "../../stock/index.js";
import { traitsOfDefinition } from "../define-entity.js";
import { placementOf } from "../entity-handle.js";
import type { Entity, World } from "../world.js";
import type { AssetRequest } from "./asset-shelf.js";
import { declaredAssets } from "./declared-assets.js";
import { brushesOf, Figure, type Stage } from "./figure.js";

/** Keeps a figure for each entity that has something to show or play. */
export class Cast {
  readonly #world: World;
  readonly #stage: Stage;
  readonly #scope: Scope;
  readonly #figures = new Map<Entity, { figure: Figure; scope: Scope }>();
  /** They wait for the next frame, so that no view runs inside a tick. */
  readonly #newcomers = new Set<Entity>();

  constructor(world: World, stage: Stage, scope: Scope) {
    this.#world = world;
    this.#stage = stage;
    this.#scope = scope;
    // Brushes come back with their entity. Those of one that has been removed do not.
    for (const brushes of stage.level.models.slice(1)) brushes.removeFromParent();
    for (const entity of world.all()) this.#newcomers.add(entity);
    scope.own(world.on("spawn", (entity) => void this.#newcomers.add(entity)));
    scope.own(world.on("remove", (entity) => this.#remove(entity)));
  }

  /** What the present entities declare, and what those of the game's own definitions will, once spawned. */
  assets(): AssetRequest[] {
    const known = [...this.#world.manager[GRAPH].registry.definitions.values()];
    const stockTypes = new Set<object>(Object.values(stock));
    const gameTypes = known.filter((each) => !stockTypes.has(each));
    const shared = gameTypes.flatMap((each) => declaredAssets(each.name, traitsOfDefinition(each) ?? {}).all);
    const own = [...this.#newcomers].flatMap(
      (entity) => declaredAssets(entity.type, placementOf(entity).traits, entity).all,
    );
    return [...shared, ...own];
  }

  figureOf(entity: Entity): Figure | undefined {
    return this.#figures.get(entity)?.figure;
  }

  update(delta: number, alpha: number, viewer: Entity | undefined): void {
    for (const entity of this.#newcomers) {
      this.#newcomers.delete(entity);
      this.#add(entity);
    }
    for (const [entity, { figure }] of this.#figures) figure.update(delta, alpha, entity === viewer);
  }

  #add(entity: Entity): void {
    const traits = placementOf(entity).traits;
    const assets = declaredAssets(entity.type, traits, entity);
    const hasBrushes = Boolean(brushesOf(entity, this.#stage.level)?.children.length);
    if (!hasBrushes && !assets.model && assets.loops.size === 0 && !traits.view) {
      void this.#stage.shelf.fetch(assets.all);
      return;
    }
    const scope = this.#scope.child();
    const figure = new Figure({ entity, traits, assets, stage: this.#stage, scope });
    this.#figures.set(entity, { figure, scope });
    this.#stage.shelf.whenReady(assets.all, () => figure.dress());
  }

  #remove(entity: Entity): void {
    this.#newcomers.delete(entity);
    this.#figures.get(entity)?.scope.dispose();
    this.#figures.delete(entity);
  }
}
