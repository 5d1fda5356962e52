import {
  Box3,
  Box3Helper,
  BoxGeometry,
  Group,
  type LineBasicMaterial,
  Mesh,
  MeshBasicMaterial,
  type Ray,
  Raycaster,
  Vector2,
} from "three";
import type { Component } from "../../components/component.js";
import type { Scope } from "../../core/scope.js";
import type { Runtime } from "../../game/runtime.js";
import type { State } from "../../game/state.js";
import { isEntity } from "../../world/entity-handle.js";
import type { WorldView } from "../../world/view/world-view.js";
import type { Entity } from "../../world/world.js";
import type { HostedSession } from "../model/host.js";
import { entitiesAlong, pickBounds } from "./picking.js";

const COLOR = "#ffb43c";
const OVER_EVERYTHING = { depthTest: false, depthWrite: false, transparent: true };

export interface ViewLink {
  readonly game: Runtime;
  readonly state: State;
  readonly view: WorldView;
  readonly session: HostedSession;
  readonly scope: Scope;
}

/** Outlines the entities of the selected nodes, through walls too. */
export function highlightSelection({ view, session, scope }: ViewLink): void {
  let shown = scope.child();
  const show = (): void => {
    shown.dispose();
    shown = scope.child();
    const components = session.selection.get().flatMap((key) => session.componentOf(key) ?? []);
    for (const entity of components.flatMap(entitiesOf)) view.add(shown.own(new Highlight(entity)));
  };
  scope.defer(session.selection.subscribe(show));
  // An edit may have made an entity anew.
  scope.defer(session.graph.subscribe(show));
}

/** While the game lends its mouse, a click selects the node of what is under it. Another click takes the next. */
export function pickOnClick(link: ViewLink): void {
  const { game, view, session, scope } = link;
  const { canvas } = game.screen!;
  const pick = (event: MouseEvent): void => {
    if (!game.lendsMouse || event.composedPath()[0] !== canvas) return;
    event.stopPropagation();
    session.refresh();
    const met = entitiesAlong(view.world, rayThrough(link, event), viewerOf(view));
    const keys = [...new Set(met.flatMap((each) => session.keyOf(each) ?? []))];
    const next = keys.indexOf(session.selection.get()[0]) + 1;
    session.select(keys.length > 0 ? [keys[next % keys.length]] : []);
  };
  scope.listen(window, "mousedown", pick, { capture: true });
}

/** From the camera through the pointer, in the world's space. */
export function rayThrough({ game, state, view }: ViewLink, { clientX, clientY }: MouseEvent): Ray {
  const { left, top, width, height } = game.screen!.canvas.getBoundingClientRect();
  const point = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  const caster = new Raycaster();
  caster.setFromCamera(point, state.camera);
  return caster.ray.applyMatrix4(view.matrixWorld.clone().invert());
}

export function viewerOf({ viewer, world }: WorldView): Entity | undefined {
  return viewer === undefined ? world.players.at(0) : (viewer ?? undefined);
}

export function entitiesOf(component: Component): Entity[] {
  return isEntity(component) ? [component] : Object.values(component.parts ?? {}).flatMap(entitiesOf);
}

/** A tinted box that follows an entity. */
class Highlight extends Group {
  readonly #entity: Entity;
  readonly #edges = new Box3Helper(new Box3(), COLOR);
  readonly #tint = new Mesh(
    new BoxGeometry(),
    new MeshBasicMaterial({ color: COLOR, opacity: 0.3, ...OVER_EVERYTHING }),
  );

  constructor(entity: Entity) {
    super();
    this.#entity = entity;
    this.name = "highlight";
    this.renderOrder = Number.MAX_SAFE_INTEGER;
    (this.#edges.material as LineBasicMaterial).setValues(OVER_EVERYTHING);
    this.add(this.#tint, this.#edges);
  }

  override updateMatrixWorld(force?: boolean): void {
    this.visible = !this.#entity.removed;
    const bounds = pickBounds(this.#entity, this.#edges.box);
    bounds.getCenter(this.#tint.position);
    bounds.getSize(this.#tint.scale);
    super.updateMatrixWorld(force);
  }

  override dispose(): void {
    this.removeFromParent();
    this.#edges.dispose();
    this.#tint.geometry.dispose();
    this.#tint.material.dispose();
  }
}
