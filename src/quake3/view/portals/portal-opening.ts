import {
  AlwaysDepth,
  BufferGeometry,
  CullFaceBack,
  CullFaceFront,
  Mesh,
  MeshBasicMaterial,
  ShaderMaterial,
  type Camera,
  type Material,
  type Scene,
  type WebGLRenderer,
} from "three";
import type { Scope } from "../../../core/scope.js";
import type { Portal } from "./find-portals.js";
import { PortalCamera } from "./portal-camera.js";

const OPENING_VERTEX_SHADER = /* glsl */ `
void main() {
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  #ifdef USE_REVERSED_DEPTH_BUFFER
    gl_Position.z = 0.0;
  #else
    gl_Position.z = gl_Position.w;
  #endif
}
`;

export type PortalMaterials = {
  /** Black, and as far away as can be. */
  opening: Material;
  /** Depth alone, which keeps the rest of the frame from drawing over a picture. */
  seal: Material;
  /** Stands in for a picture that is not taken. */
  blank: Material;
};

export function createPortalMaterials(scope: Scope): PortalMaterials {
  const opening = new ShaderMaterial({
    vertexShader: OPENING_VERTEX_SHADER,
    fragmentShader: "void main() { gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0); }",
    depthFunc: AlwaysDepth,
  });
  // The portal's own stages lie in the same plane, and must win.
  const behind = { color: 0, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 2 };
  return {
    opening: scope.own(opening),
    seal: scope.own(new MeshBasicMaterial({ ...behind, colorWrite: false })),
    blank: scope.own(new MeshBasicMaterial(behind)),
  };
}

/**
 * Draws a portal's picture straight into the frame, before anything else, with the depth buffer as its stencil.
 * A render target would need a second set of programs, and would blend in linear colour.
 */
export class PortalOpening extends Mesh<BufferGeometry, Material> {
  readonly #portal: Portal;
  readonly #camera = new PortalCamera();

  constructor(portal: Portal, geometry: BufferGeometry, material: Material) {
    super(geometry, material);
    this.name = "portal";
    this.#portal = portal;
  }

  override raycast(): void {}

  override onBeforeRender(renderer: WebGLRenderer, scene: Scene): void {
    if (!scene.overrideMaterial) fillDepth(renderer, 0);
  }

  override onAfterRender(renderer: WebGLRenderer, scene: Scene, viewer: Camera): void {
    if (scene.overrideMaterial) return;
    this.#camera.aim(viewer, this.#portal, this.matrixWorld, renderer.state.buffers.depth.getReversed());
    if (this.#portal.mirror) renderer.state.setCullFace(CullFaceFront);
    try {
      drawWithinFrame(renderer, scene, this.#camera);
    } finally {
      renderer.state.setCullFace(CullFaceBack);
      fillDepth(renderer, 1);
    }
  }
}

/** From 0, the nearest, to 1. */
function fillDepth(renderer: WebGLRenderer, value: number): void {
  const { depth } = renderer.state.buffers;
  depth.setMask(true);
  depth.setClear(value);
  renderer.clearDepth();
  depth.setClear(1);
}

/** Renders with none of what the renderer does once a frame. */
function drawWithinFrame(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
  const { autoClear, info, shadowMap, xr } = renderer;
  const { background, matrixWorldAutoUpdate } = scene;
  const { autoReset } = info;
  const { autoUpdate } = shadowMap;
  const { enabled } = xr;
  renderer.autoClear = info.autoReset = shadowMap.autoUpdate = xr.enabled = scene.matrixWorldAutoUpdate = false;
  // A background ignores depth, and would cover the other portals.
  scene.background = null;
  try {
    renderer.render(scene, camera);
  } finally {
    renderer.autoClear = autoClear;
    info.autoReset = autoReset;
    shadowMap.autoUpdate = autoUpdate;
    xr.enabled = enabled;
    scene.matrixWorldAutoUpdate = matrixWorldAutoUpdate;
    scene.background = background;
  }
}
