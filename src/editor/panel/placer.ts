// Places the selected node's entity in the picture: by a click on a surface, or with a gizmo.
import { Euler, Object3D, Quaternion, Vector3 } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { GRAPH } from "../../components/manager.js";
import type { Scope } from "../../core/scope.js";
import { setStyle } from "../../game/browser/fullscreen.js";
import { DEGREE } from "../../level/entity-keys.js";
import { putAt } from "../../world/wiring/entity-changes.js";
import type { Pose } from "../../world/wiring/wiring.js";
import { createStore } from "../model/store.js";
import type { GraphNode } from "../session.js";
import type { Placer, PlacerMode, Previewer } from "../view-tools.js";
import { hasPresence } from "./level-rules.js";
import { rayThrough, type ViewLink, viewerOf } from "./link-view.js";
import { positionOn, roundPosition, wholeDegrees } from "./poses.js";

/** The picture above the panel is low, and the gizmo's size goes by its height. */
const GIZMO_SIZE = 1.4;
const TURN_STEP = 5 * DEGREE;

/** Call it before `pickOnClick`, so that a click which places does not also select. */
export function createPlacer(link: ViewLink, previewer: Previewer): Placer {
  const { game, state, view, session, scope } = link;
  const { canvas } = game.screen!;
  const { registry } = view.world.manager[GRAPH];
  const mode = createStore<PlacerMode>("move");
  let gizmo: Gizmo | undefined;
  /** The nodes that were there at first, or have been selected since. */
  const known = new Set(session.graph.get().nodes.map(({ key }) => key));

  function selected(): GraphNode | undefined {
    const keys = session.selection.get();
    return keys.length === 1 ? session.graph.get().nodes.find(({ key, pose }) => key === keys[0] && pose) : undefined;
  }

  function changePose(key: string, pose: Pose): void {
    try {
      session.edits.changePose(key, pose);
    } catch (error) {
      game.report(error);
    }
  }

  function showGizmo(): void {
    if (scope.disposed) return;
    const isPreviewing = (previewer.status.get()?.state ?? "ended") !== "ended";
    const node = mode.get() === "click" || isPreviewing ? undefined : selected();
    if (gizmo && gizmo.key !== node?.key) {
      gizmo.scope.dispose();
      gizmo = undefined;
    }
    if (!node) return;
    gizmo ??= new Gizmo(link, node.key, (pose) => changePose(node.key, pose));
    gizmo.show(node.pose!, mode.get() === "turn");
  }

  let aiming = scope.child();
  function setMode(next: PlacerMode): void {
    aiming.dispose();
    aiming = scope.child();
    if (next === "click") previewer.stop();
    if (next === "click") aim(link, aiming, () => setMode("move"));
    mode.set(next);
    showGizmo();
  }

  for (const store of [session.graph, previewer.status]) scope.defer(store.subscribe(showGizmo));
  scope.defer(
    session.selection.subscribe(() => {
      const node = selected();
      // What has just been added, and can be seen, waits to be told where it goes.
      const isNew = node?.added && !known.has(node.key) && hasPresence(registry.blueprintOf(node.type));
      if (node) known.add(node.key);
      setMode(isNew ? "click" : "move");
    }),
  );

  function onMouseDown(event: MouseEvent): void {
    const node = selected();
    if (event.composedPath()[0] !== canvas || !node || !(mode.get() === "click" || gizmo?.isDragged)) return;
    event.stopImmediatePropagation();
    // The keys stay with the editor, for an undo.
    event.preventDefault();
    if (mode.get() !== "click" || event.button !== 0) return;
    const position = positionOn(view.world, rayThrough(link, event), registry.blueprintOf(node.type), viewerOf(view));
    if (!position) return;
    changePose(node.key, { position });
    setMode("move");
  }
  scope.listen(window, "mousedown", onMouseDown, { capture: true });

  return {
    mode,
    setMode,
    cameraPose() {
      const [position, turn] = [new Vector3(), new Quaternion()];
      view.matrixWorld.clone().invert().multiply(state.camera.matrixWorld).decompose(position, turn, new Vector3());
      const { x, y } = new Euler().setFromQuaternion(turn, "YXZ");
      return { position: roundPosition(position), yaw: wholeDegrees(y), pitch: wholeDegrees(x) };
    },
  };
}

/** Shows that the next click places, until the scope ends or Escape is pressed. */
function aim({ game }: ViewLink, scope: Scope, onEscape: () => void): void {
  const { lendsMouse } = game;
  setStyle(game.screen!.canvas, { cursor: "crosshair" }, scope);
  // With Pick off, the click would give the game the mouse.
  game.lendsMouse = true;
  if (!lendsMouse) scope.defer(() => (game.lendsMouse = false));
  scope.listen(window, "keydown", ({ key }: KeyboardEvent) => key === "Escape" && onEscape(), { capture: true });
}

/** Arrows to drag, or a ring to turn. The entity follows, and the whole drag is one edit. */
class Gizmo {
  readonly key: string;
  readonly scope: Scope;
  readonly #handle = new Object3D();
  readonly #controls: TransformControls;

  constructor({ game, state, view, session, scope: owner }: ViewLink, key: string, onEnd: (pose: Pose) => void) {
    const { canvas } = game.screen!;
    const scope = (this.scope = owner.child());
    const handle = this.#handle;
    this.key = key;
    handle.rotation.order = "YXZ";
    // The controls would leave this unset.
    setStyle(canvas, { "touch-action": "none" }, scope);
    const controls = (this.#controls = scope.own(new TransformControls(state.camera, canvas)));
    const helper = Object.assign(controls.getHelper(), { name: "gizmo" });
    controls.setSize(GIZMO_SIZE);
    controls.setRotationSnap(TURN_STEP);
    view.add(handle);
    state.scene.add(helper);
    scope.defer(() => [handle, helper].forEach((object) => object.removeFromParent()));
    controls.attach(handle);
    // While the game holds the mouse, its clicks are shots.
    scope.listen(window, "pointerdown", () => void (controls.enabled = game.lendsMouse), { capture: true });

    let dragged: Pose | undefined;
    controls.addEventListener("objectChange", () => {
      dragged =
        controls.mode === "rotate"
          ? { yaw: wholeDegrees(handle.rotation.y) }
          : { position: roundPosition(handle.position) };
      const component = session.componentOf(key);
      if (component) putAt(view.world.manager[GRAPH].cellOf(component), dragged);
    });
    controls.addEventListener("mouseUp", () => {
      if (dragged) onEnd(dragged);
      dragged = undefined;
    });
  }

  get isDragged(): boolean {
    return this.#controls.dragging;
  }

  show({ position, yaw }: Required<Pose>, turns: boolean): void {
    if (this.isDragged) return;
    this.#handle.position.set(...position);
    this.#handle.rotation.set(0, yaw * DEGREE, 0);
    Object.assign(this.#controls, { mode: turns ? "rotate" : "translate", showX: !turns, showZ: !turns });
  }
}
