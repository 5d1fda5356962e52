// three.js links the program of a shadow only as it draws that shadow, which it does only for what is near the camera.
import { type Camera, Frustum, type LightShadow, type Mesh, type MeshDepthMaterial } from "three";

const EVERYWHERE = new Frustum();
for (const plane of EVERYWHERE.planes) plane.constant = Infinity;

/** The cameras of the shadows whose next pass draws every caster. */
const linking = new WeakSet<Camera>();

/** Has the next pass of a shadow draw every caster, however far, so that play links no program for one. */
export class ShadowPrograms {
  readonly #shadow: LightShadow;

  constructor(shadow: LightShadow) {
    this.#shadow = shadow;
    const near = shadow.getFrustum.bind(shadow);
    shadow.getFrustum = (...face) => (linking.has(shadow.camera) ? EVERYWHERE : near(...face));
    this.linkInNextPass();
  }

  linkInNextPass(): void {
    linking.add(this.#shadow.camera);
  }

  /** Call it in each frame, once the shadows have had their turn. */
  afterPass(): void {
    if (this.#shadow.map) linking.delete(this.#shadow.camera);
  }
}

/** For a caster's `onBeforeShadow`. Opaque meshes share one depth material, which three.js changes for each. */
export const beforeShadow: Mesh["onBeforeShadow"] = (_renderer, _object, _camera, shadowCamera, _geometry, depth) => {
  // It would keep the last texture that it saw, and upload it again once its level has gone.
  if (depth.alphaTest === 0 && !depth.alphaToCoverage) (depth as MeshDepthMaterial).map = null;
  // It would keep the program of the caster before, which in play may be another.
  if (linking.has(shadowCamera)) depth.needsUpdate = true;
};
