import { BufferGeometry, Mesh, Object3D, type Camera, type Material, type Vector3 } from "three";
import type { Scope } from "../../../core/scope.js";
import { SORT, type ShaderSpec } from "../../formats/shader-spec.js";
import type { BspLevel } from "../../level/level.js";
import { UNIT } from "../../../level/map-units.js";
import type { LevelArt } from "../level-art.js";
import { surfaceKey } from "../surface-art.js";
import type { Viewpoint } from "../viewpoint.js";
import { cornersOf, findPortals, type Portal, rangeOf } from "./find-portals.js";
import { PortalCamera } from "./portal-camera.js";
import { createPortalMaterials, PortalOpening, type PortalMaterials } from "./portal-opening.js";

/** Each picture draws the scene once more. The nearest portals get them. */
const MOST_PICTURES = 2;
/** Pictures clear the depth buffer, so they come before all else. */
const SEAL_ORDER = -1_000_000;

interface Pane {
  portal: Portal;
  box: Float32Array;
  /** Those that its faces are in. */
  clusters: number[];
  /** In metres. From farther away, its own stages hide its picture. */
  range: number;
  /** From the last viewpoint. Infinite if it needs no picture. */
  distance: number;
  opening: PortalOpening;
  seal: Mesh;
}

/** A level's mirrors and portals. Their faces are the world's to draw: this puts the pictures beneath them. */
export class Portals extends Object3D {
  readonly #level: BspLevel;
  readonly #materials: PortalMaterials;
  readonly #panes: Pane[];

  /** `specs` holds the script of each portal face, by the face's index. */
  constructor(level: BspLevel, specs: ReadonlyMap<number, ShaderSpec>, scope: Scope) {
    super();
    this.name = "portals";
    this.#level = level;
    this.#materials = createPortalMaterials(scope);
    this.#panes = findPortals(level, [...specs.keys()]).map((portal) => {
      const spec = specs.get(portal.faces[0]);
      const geometry = scope.own(paneGeometry(level, portal, 0));
      const opening = new PortalOpening(portal, geometry, this.#materials.opening);
      const seal = new Mesh(scope.own(paneGeometry(level, portal, rippleOf(spec))), this.#materials.blank);
      seal.renderOrder = SEAL_ORDER;
      seal.raycast = () => {};
      this.add(opening, seal);
      const box = Float32Array.of(...portal.bounds.min, ...portal.bounds.max);
      return { portal, box, clusters: clustersOf(level, portal), range: rangeOf(spec), distance: 0, opening, seal };
    });
  }

  /** One geometry that suits every material, for compiling them. Undefined if the level has no portal. */
  get sample(): { geometry: BufferGeometry; materials: Material[] } | undefined {
    const { opening, seal, blank } = this.#materials;
    const geometry = this.#panes.at(0)?.opening.geometry;
    return geometry && { geometry, materials: [opening, seal, blank] };
  }

  cull(viewpoint: Viewpoint, camera: Camera): void {
    const panes = this.#panes;
    const takesPictures = !(camera instanceof PortalCamera || "isOrthographicCamera" in camera);
    for (const pane of panes) {
      pane.seal.visible = this.#isSeen(pane, viewpoint);
      const distance = pane.portal.bounds.distanceToPoint(viewpoint.eye);
      pane.distance = takesPictures && pane.seal.visible && distance < pane.range ? distance : Infinity;
    }
    for (const pane of panes) {
      let nearer = 0;
      for (const other of panes) if (other.distance < pane.distance) nearer++;
      pane.opening.visible = pane.distance < Infinity && nearer < MOST_PICTURES;
      pane.opening.renderOrder = SEAL_ORDER - 1 - nearer;
      pane.seal.material = pane.opening.visible ? this.#materials.seal : this.#materials.blank;
    }
  }

  #isSeen({ portal, box, clusters }: Pane, viewpoint: Viewpoint): boolean {
    if (portal.plane.distanceToPoint(viewpoint.eye) <= 0 || !viewpoint.sees(box, 0)) return false;
    if (viewpoint.cluster < 0) return true;
    for (const cluster of clusters) if (this.#level.canSee(viewpoint.cluster, cluster)) return true;
    return false;
  }
}

/** The scripts of those faces that are sorted as portals, by the face's index. */
export function portalScripts({ bsp }: BspLevel, faces: readonly number[], art: LevelArt): Map<number, ShaderSpec> {
  const specs = new Map<number, ShaderSpec>();
  for (const face of faces) {
    const spec = art.surfaces.get(surfaceKey(bsp.faces[face]))?.spec;
    if (spec?.sort === SORT.portal) specs.set(face, spec);
  }
  return specs;
}

/** The portal's faces, `depth` metres behind their plane. */
function paneGeometry(level: BspLevel, { faces, plane }: Portal, depth: number): BufferGeometry {
  const corners: Vector3[] = faces.flatMap((face) => cornersOf(level, face));
  return new BufferGeometry().setFromPoints(corners.map((corner) => corner.addScaledVector(plane.normal, -depth)));
}

function clustersOf({ bsp }: BspLevel, portal: Portal): number[] {
  const faces = new Set(portal.faces);
  const leaves = bsp.leaves.filter(({ cluster, firstLeafFace, leafFaceCount }) => {
    const listed = bsp.leafFaces.subarray(firstLeafFace, firstLeafFace + leafFaceCount);
    return cluster >= 0 && listed.some((face) => faces.has(face));
  });
  return [...new Set(leaves.map((leaf) => leaf.cluster))];
}

/** How far waves carry a face behind its plane, in metres. */
function rippleOf(spec: ShaderSpec | undefined): number {
  const waves = spec?.deforms.flatMap((deform) => (deform.type === "wave" ? deform.wave : [])) ?? [];
  return waves.reduce((sum, wave) => sum + Math.max(Math.abs(wave.amplitude) - wave.base, 0) * UNIT, 0);
}
