import {
  type BufferGeometry,
  type Camera,
  Color,
  CubeCamera,
  LinearMipmapLinearFilter,
  type Material,
  Mesh,
  type Object3D,
  Scene,
  SRGBColorSpace,
  Vector3,
  WebGLCubeRenderTarget,
  type WebGLRenderer,
} from "three";
import { Contents } from "../../../level/flags.js";
import type { Level } from "../../../level/level.js";
import { TraceResult } from "../../../level/trace-result.js";
import { PortalCamera } from "../portals/portal-camera.js";
import type { BakedLight } from "./baked-light.js";
import { ContextWatch, drawAside } from "./draw-aside.js";
import type { DynamicLights } from "./dynamic-lights.js";

/** In texels. */
const SIDE = 64;
const MOST_PROBES = 32;
/** In metres: how far from a probe it serves, and how far an object goes before it looks for a better one. */
const REACH = 4;
const SLACK = 0.5;

/** What a probe's texels hold. With 0, there is no probe. */
const Kind = Object.freeze({ linear: 1, gamma: 2 });

export const PROBE_CHUNK = /* glsl */ `
uniform samplerCube probe;
uniform int probeKind;

// What a surface mirrors, in linear light. The directions are in the camera's space.
vec3 mirrored(vec3 towardsEye, vec3 facing, float roughness, vec3 otherwise) {
  if (probeKind == 0) return otherwise;
  vec3 away = mix(reflect(-towardsEye, facing), facing, roughness * roughness) * mat3(viewMatrix);
  vec4 color = textureLod(probe, away, min(roughness * 8.0, ${Math.log2(SIDE) - 1}.0));
  // An open level leaves parts of the picture clear.
  return (probeKind == ${Kind.gamma} ? sRGBTransferEOTF(color) : color).rgb + otherwise * (1.0 - color.a);
}
`;

/** A picture of the level all around one point. */
export interface Probe {
  readonly target: WebGLCubeRenderTarget;
  readonly kind: number;
  /** In the level's space. */
  readonly point: Vector3;
  /** The baked light's `switchings` when it was drawn; -1 if it is blank. */
  drawnAt: number;
  usedIn: number;
}

/** What needs a probe, at a point in the level's space. */
interface Glossy {
  readonly point: Vector3;
}

interface ProbeOptions {
  level: Level;
  view: Object3D;
  /** All of the world's faces. */
  world: BufferGeometry;
  materials: Material[];
  baked: BakedLight;
  lights: DynamicLights;
}

/** Places a probe wherever a glossy object is drawn with none in sight. A level without such objects has none. */
export class ReflectionProbes {
  readonly #options: ProbeOptions;
  readonly #probes: Probe[] = [];
  /** Each object's probe, where that stood, and where the object did when it chose. */
  #choices = new WeakMap<Glossy, { probe: Probe; probeAt: Vector3; objectAt: Vector3 }>();
  readonly #scene = new Scene();
  readonly #trace = new TraceResult();
  readonly #context = new ContextWatch(() => this.#forget());
  #frame = 0;
  /** One probe is drawn in a frame at most. */
  #drewIn = -1;

  constructor(options: ProbeOptions) {
    const { world, materials, view } = options;
    this.#options = options;
    this.#scene.matrixWorldAutoUpdate = false;
    this.#scene.add(Object.assign(new Mesh(world, materials), { matrixWorld: view.matrixWorld, frustumCulled: false }));
  }

  nextFrame(): void {
    this.#frame++;
  }

  /** Has each probe drawn anew when it is next needed. */
  redraw(): void {
    for (const probe of this.#probes) probe.drawnAt = -1;
  }

  /** Call it as the object is about to be drawn. Undefined while it has none. */
  probeFor(object: Glossy, renderer: WebGLRenderer, scene: Scene, camera: Camera): Probe | undefined {
    // A mirror's picture is drawn with its faces turned round.
    const mayDraw = this.#drewIn !== this.#frame && !(camera instanceof PortalCamera);
    const probe = this.#choose(object, mayDraw ? renderer : undefined);
    if (!probe) return undefined;
    probe.usedIn = this.#frame;
    if (mayDraw && probe.drawnAt !== this.#options.baked.switchings) this.#draw(probe, renderer, scene, camera);
    return probe.drawnAt < 0 ? undefined : probe;
  }

  dispose(): void {
    this.#forget();
    this.#context.dispose();
  }

  /** With a `renderer`, it may place a new probe. */
  #choose(object: Glossy, renderer: WebGLRenderer | undefined): Probe | undefined {
    const { point } = object;
    const choice = this.#choices.get(object);
    const last = choice?.probe.point.equals(choice.probeAt) ? choice.probe : undefined;
    if (last && choice!.objectAt.distanceTo(point) < SLACK) return last;
    // A weapon in hand often pokes into a wall.
    if (this.#options.level.contentsAt(point) & Contents.solid) return last;
    const probe = this.#nearest(point) ?? (renderer && this.#place(point, renderer));
    if (probe) this.#choices.set(object, { probe, probeAt: probe.point.clone(), objectAt: point.clone() });
    return probe ?? last;
  }

  #nearest(point: Vector3): Probe | undefined {
    let [nearest, least]: [Probe | undefined, number] = [undefined, REACH];
    for (const probe of this.#probes) {
      const distance = probe.point.distanceTo(point);
      if (distance >= least || this.#options.level.traceRay(point, probe.point, undefined, this.#trace).fraction < 1)
        continue;
      [nearest, least] = [probe, distance];
    }
    return nearest;
  }

  /** When all are taken, the one that has gone unused for longest moves, unless even that is in use. */
  #place(point: Vector3, renderer: WebGLRenderer): Probe | undefined {
    if (this.#probes.length < MOST_PROBES) {
      const probe = createProbe(point, renderer);
      this.#probes.push(probe);
      return probe;
    }
    const oldest = this.#probes.reduce((a, b) => (b.usedIn < a.usedIn ? b : a));
    if (oldest.usedIn >= this.#frame - 1) return undefined;
    oldest.point.copy(point);
    oldest.drawnAt = -1;
    return oldest;
  }

  #draw(probe: Probe, renderer: WebGLRenderer, scene: Scene, viewer: Camera): void {
    const { view, baked, lights } = this.#options;
    const scale = view.matrixWorld.getMaxScaleOnAxis();
    const camera = new CubeCamera(0.03 * scale, 1000 * scale, probe.target);
    camera.position.copy(probe.point).applyMatrix4(view.matrixWorld);
    this.#scene.fog = scene.fog;
    this.#context.watch(renderer);
    // A passing flash must not stay in the picture.
    const { dynamicLightCount } = lights.uniforms;
    const count = dynamicLightCount.value;
    const [clearColor, clearAlpha] = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
    dynamicLightCount.value = 0;
    renderer.setClearColor(0, 0);
    try {
      drawAside(renderer, viewer, () => camera.update(renderer, this.#scene));
    } finally {
      dynamicLightCount.value = count;
      renderer.setClearColor(clearColor, clearAlpha);
    }
    probe.drawnAt = baked.switchings;
    this.#drewIn = this.#frame;
  }

  #forget(): void {
    for (const { target } of this.#probes.splice(0)) target.dispose();
    this.#choices = new WeakMap();
  }
}

/** It is drawn with the programs of the frame that asks for it, so that none is compiled. */
function createProbe(point: Vector3, renderer: WebGLRenderer): Probe {
  const options = { generateMipmaps: true, minFilter: LinearMipmapLinearFilter, colorSpace: SRGBColorSpace };
  const target = new WebGLCubeRenderTarget(SIDE, options);
  const current = renderer.getRenderTarget();
  const isScreen = current === null || "isXRRenderTarget" in current;
  if (isScreen) {
    // three.js uses the screen's programs for a target only if that is a headset's. Those encode colours themselves.
    Object.assign(target, { isXRRenderTarget: true });
    target.texture.colorSpace = renderer.outputColorSpace;
    target.texture.internalFormat = "RGBA8";
  }
  const kind = isScreen && renderer.outputColorSpace === SRGBColorSpace ? Kind.gamma : Kind.linear;
  return { target, kind, point: point.clone(), drawnAt: -1, usedIn: 0 };
}
