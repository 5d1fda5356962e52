import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  type Camera,
  Color,
  DoubleSide,
  DynamicDrawUsage,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from "three";
import type { HostedSession } from "../model/host.js";
import type { GraphWire } from "../session.js";
import { entitiesOf } from "./link-view.js";
import { pickBounds } from "./picking.js";

const PLAIN = [...new Color("#6ac8ff").toArray(), 0.75];
const SELECTED = [...new Color("#ffb43c").toArray(), 1];
/** Half of a line's width, for each metre from the camera, so that it looks the same at any distance. */
const WIDTH = 0.005;
const ARROW_WIDTH = 4 * WIDTH;
const ARROW_LENGTH = 10 * WIDTH;
/** How far along its line an arrowhead stands. Two wires that run both ways then show both. */
const ARROW_AT = 0.65;
const CORNERS = 9;

/** A message's way from one place to another. */
export interface WireSpan {
  readonly from: Vector3;
  readonly to: Vector3;
  readonly selected: boolean;
}

/** The wires between the entities on the canvas. A span goes through any components that have no place. */
export function wireSpans(session: HostedSession): WireSpan[] {
  const { wires } = session.graph.get();
  const selection = new Set(session.selection.get());
  const leaving = new Map<string, GraphWire[]>();
  const places = new Map<string, Vector3 | undefined>();
  for (const wire of wires) {
    if (!leaving.has(wire.from)) leaving.set(wire.from, []);
    leaving.get(wire.from)!.push(wire);
    for (const key of [wire.from, wire.to]) if (!places.has(key)) places.set(key, placeOf(session, key));
  }

  const spans: WireSpan[] = [];
  for (const start of leaving.keys()) {
    const from = places.get(start);
    if (!from) continue;
    // Each node that is reached, and whether the way there is selected. The map grows as it is walked.
    const reached = new Map([[start, selection.has(start)]]);
    for (const [node, isSelected] of reached) {
      if (node !== start && places.get(node)) continue;
      for (const { key, to } of leaving.get(node) ?? []) {
        if (to !== start)
          reached.set(to, isSelected || selection.has(key) || selection.has(to) || reached.get(to) === true);
      }
    }
    for (const [node, selected] of reached) {
      const to = places.get(node);
      if (to && node !== start) spans.push({ from, to, selected });
    }
  }
  return spans;
}

/** The middle of a node's entity, or of a composite's entities. */
function placeOf(session: HostedSession, key: string): Vector3 | undefined {
  const component = session.componentOf(key);
  const entities = component && !component.removed ? entitiesOf(component) : [];
  if (entities.length === 0) return undefined;
  return entities.reduce((all, entity) => all.union(pickBounds(entity)), new Box3()).getCenter(new Vector3());
}

/** Draws the wires as arrows that follow their entities, through walls too. */
export class WireView extends Mesh<BufferGeometry, MeshBasicMaterial> {
  readonly #session: HostedSession;
  #camera: Camera | undefined;
  #room = 0;

  constructor(session: HostedSession) {
    const unlit = { vertexColors: true, fog: false, toneMapped: false, side: DoubleSide, forceSinglePass: true };
    super(undefined, new MeshBasicMaterial({ ...unlit, transparent: true, depthTest: false, depthWrite: false }));
    this.#session = session;
    this.name = "wires";
    this.frustumCulled = false;
    this.renderOrder = Number.MAX_SAFE_INTEGER - 1;
    this.onBeforeRender = (_renderer, _scene, camera) => void (this.#camera = camera);
    this.#makeRoom(1);
  }

  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    if (!this.#camera) return;
    const eye = this.worldToLocal(this.#camera.getWorldPosition(new Vector3()));
    const ahead = this.worldToLocal(this.#camera.localToWorld(new Vector3(0, 0, -1))).sub(eye);
    const spans = wireSpans(this.#session).sort((a, b) => Number(a.selected) - Number(b.selected));
    if (spans.length > this.#room) this.#makeRoom(2 * spans.length);
    const { position, color } = this.geometry.attributes;
    let corner = 0;
    for (const span of spans) {
      for (const point of arrowCorners(span, eye, ahead)) {
        point.toArray(position.array, 3 * corner);
        color.array.set(span.selected ? SELECTED : PLAIN, 4 * corner++);
      }
    }
    position.needsUpdate = color.needsUpdate = true;
    this.geometry.setDrawRange(0, corner);
  }

  override dispose(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
  }

  #makeRoom(spans: number): void {
    const attribute = (size: number): BufferAttribute =>
      new BufferAttribute(new Float32Array(spans * CORNERS * size), size).setUsage(DynamicDrawUsage);
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setAttribute("position", attribute(3)).setAttribute("color", attribute(4));
    this.#room = spans;
  }
}

/** Two triangles for the line, and one for its head, all facing the eye. */
function arrowCorners({ from, to }: WireSpan, eye: Vector3, ahead: Vector3): Vector3[] {
  const side = from.clone().sub(eye).cross(to.clone().sub(eye)).normalize();
  const depthOf = (point: Vector3): number => point.dot(ahead) - eye.dot(ahead);
  const across = (point: Vector3, width: number): Vector3[] =>
    [width, -width].map((offset) => point.clone().addScaledVector(side, offset * depthOf(point)));
  const [[a, b], [c, d]] = [across(from, WIDTH), across(to, WIDTH)];
  const base = from.clone().lerp(to, ARROW_AT);
  // A line that runs away from the eye needs a longer head, to look the same.
  const reach = to.clone().sub(base);
  const seen = reach.clone().projectOnPlane(base.clone().sub(eye)).length();
  reach.multiplyScalar(Math.min((ARROW_LENGTH * Math.abs(depthOf(base))) / seen || 0, 1));
  return [a, b, c, b, d, c, ...across(base, ARROW_WIDTH), reach.add(base)];
}
