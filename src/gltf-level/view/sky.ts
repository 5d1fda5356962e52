// The sky, the sun with its shadows, and the fog.
import {
  type Box3,
  BufferGeometry,
  type Camera,
  type Color,
  DirectionalLight,
  Float32BufferAttribute,
  Group,
  Matrix4,
  Mesh,
  Quaternion,
  ShaderMaterial,
  type Texture,
  Vector3,
  type WebGLRenderer,
} from "three";
import type { Scope } from "../../core/scope.js";
import type { GltfLevel } from "../level.js";
import { LIQUID_COLORS } from "./materials.js";
import { ATMOSPHERE, type Uniforms } from "./shading.js";
import { ShadowPrograms } from "./shadow-programs.js";

const SHADOW_TEXELS = 2048;
/** In metres: how far around the camera shadows fall, and how far towards the sun things cast them. */
const SHADOW_REACH = 48;
const SHADOW_DEPTH = 300;
/** In metres: how far one sees within a liquid. */
const MURK = 24;

const VERTEX = /* glsl */ `
varying vec3 vDirection;

void main() {
  vec4 seen = inverse(projectionMatrix) * vec4(position.xy, 0.0, 1.0);
  vDirection = transpose(mat3(modelViewMatrix)) * (isOrthographic ? vec3(0.0, 0.0, -1.0) : seen.xyz);
  gl_Position = vec4(position.xy, 0.5, 1.0);
}
`;

const FRAGMENT = /* glsl */ `
#include <common>
${ATMOSPHERE}
uniform vec3 sunDirection, sunColor;
uniform sampler2D picture;
varying vec3 vDirection;

void main() {
  vec3 direction = normalize(vDirection);
  #ifdef HAS_PICTURE
    vec2 place = equirectUv(direction);
    vec3 color = texture2D(picture, vec2(place.x, 1.0 - place.y)).rgb;
  #else
    float nearness = max(dot(direction, sunDirection), 0.0);
    float glare = smoothstep(0.9995, 0.9998, nearness) + 0.1 * pow(nearness, 200.0) + 0.03 * pow(nearness, 8.0);
    vec3 color = levelSkyAt(direction.y) + sunColor * glare;
  #endif
  // The fog is a layer 20 metres deep, which a low line of sight takes long to leave.
  gl_FragColor = vec4(mix(color, levelFogColor, levelFogAt(20.0 / max(abs(direction.y), 0.001))), 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
`;

export class Sky extends Group {
  readonly sun = new DirectionalLight();
  readonly #shadowPrograms = new ShadowPrograms(this.sun.shadow);
  readonly #level: GltfLevel;
  readonly #uniforms: Uniforms;
  /** Turn the level's space to that of the shadows' camera, and back. */
  readonly #toShadow = new Quaternion();
  readonly #fromShadow = new Quaternion();
  readonly #eye = new Vector3();
  /** Half the side of the square in which shadows fall. */
  readonly #reach: number;

  constructor(level: GltfLevel, uniforms: Uniforms, picture: Texture | undefined, scope: Scope) {
    super();
    this.name = "sky";
    this.#level = level;
    this.#uniforms = uniforms;
    const { sun, shadows } = level.lighting;
    this.#reach = Math.min(SHADOW_REACH, radiusOf(level.bounds) * 2 + 4);

    const corners = new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
    const own = {
      sunDirection: { value: sun.direction },
      sunColor: { value: this.sun.color },
      picture: { value: picture },
    };
    const material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: { ...uniforms, ...own },
      defines: picture ? { HAS_PICTURE: "" } : {},
      depthTest: false,
      depthWrite: false,
    });
    const backdrop = new Mesh(scope.own(new BufferGeometry().setAttribute("position", corners)), scope.own(material));
    Object.assign(backdrop, { frustumCulled: false, renderOrder: -Number.MAX_VALUE, raycast() {} });
    // It is drawn first, so every program is built with shadows from the start.
    backdrop.onBeforeRender = (renderer) => {
      this.#enableShadows(renderer);
      this.#shadowPrograms.afterPass();
    };

    const { shadow } = scope.own(this.sun);
    this.sun.castShadow = shadows && sun.color.getHex() !== 0;
    const reach = this.#reach;
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, far: 2 * SHADOW_DEPTH });
    shadow.mapSize.setScalar(SHADOW_TEXELS);
    shadow.normalBias = (4 * reach) / SHADOW_TEXELS;
    shadow.bias = -shadow.normalBias / shadow.camera.far;
    this.add(backdrop, this.sun, this.sun.target);
    this.sun.position.copy(sun.direction).multiplyScalar(SHADOW_DEPTH);
    this.sun.color.copy(sun.color);
    shadow.camera.updateProjectionMatrix();
    this.#fromShadow.setFromRotationMatrix(new Matrix4().lookAt(sun.direction, new Vector3(), this.up));
    this.#toShadow.copy(this.#fromShadow).invert();
  }

  /** The next frame links the programs of all shadows. */
  prepareShadows(renderer: WebGLRenderer): void {
    this.#enableShadows(renderer);
    this.#shadowPrograms.linkInNextPass();
  }

  update(camera: Camera, sunStrength: number): void {
    const { sun } = this;
    const { lighting } = this.#level;
    const eye = this.worldToLocal(this.#eye.setFromMatrixPosition(camera.matrixWorld));
    const murk = this.#murkAt(eye);
    this.#uniforms.levelFogColor.value.copy(murk ?? lighting.fogColor);
    this.#uniforms.levelFogDensity.value = murk ? 2 / MURK : lighting.fog && 2 / lighting.fog;
    sun.color.copy(lighting.sun.color).multiplyScalar(sunStrength);
    // Until the renderer has drawn the map once, it would shade everything.
    sun.shadow.intensity = sun.shadow.map ? 1 : 0;

    // Shadows lie mostly ahead of the camera, and move by whole texels so that their edges stay still.
    const middle = this.worldToLocal(camera.localToWorld(sun.target.position.set(0, 0, -this.#reach / 2)));
    const texel = (2 * this.#reach) / SHADOW_TEXELS;
    middle.applyQuaternion(this.#toShadow).divideScalar(texel).round().multiplyScalar(texel);
    middle.applyQuaternion(this.#fromShadow);
    sun.position.copy(middle).addScaledVector(lighting.sun.direction, SHADOW_DEPTH);
    this.updateMatrixWorld();
  }

  #enableShadows(renderer: WebGLRenderer): void {
    if (this.sun.castShadow) renderer.shadowMap.enabled = true;
  }

  #murkAt(point: Vector3): Color | undefined {
    const contents = this.#level.contentsAt(point);
    for (const [liquid, color] of LIQUID_COLORS) if (contents & liquid) return color;
    return undefined;
  }
}

function radiusOf(bounds: Box3): number {
  return bounds.getSize(new Vector3()).length() / 2;
}
