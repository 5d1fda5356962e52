/**
 * What particles, ribbons and decals share. A batch is one draw call over a buffer of fixed size. Each record is written
 * once, with its time of birth, and the vertex shader works out the rest from the batch's clock. So a frame costs the
 * main thread only what is new in it.
 */
import { BufferGeometry, Color, CustomBlending, DoubleSide, DynamicDrawUsage, Float32BufferAttribute } from "three";
import { InstancedBufferGeometry, InstancedInterleavedBuffer, InterleavedBuffer } from "three";
import { InterleavedBufferAttribute, type IUniform, Mesh, OneFactor, OneMinusSrcAlphaFactor } from "three";
import { ShaderMaterial, type Texture, UniformsLib, UniformsUtils, type WebGLRenderer } from "three";
import type { Scope } from "../../world/public.js";
import { type EffectLook, listOf, MOST_KEYS, type OverLife } from "../effect-spec.js";

/** In seconds. A float would grow too coarse, so the clock and all births are set back by this when it gets there. */
const CLOCK_WRAP = 1024;

/** `illuminate` brings the level's own functions, where its view has them. */
const SHARED = /* glsl */ `
#ifndef LEVEL_LIGHT
  vec3 levelLight(vec3 point, vec3 normal) { return vec3(0.0); }
  vec4 levelFog(vec3 point) { return vec4(0.0); }
#endif
uniform float glow;
varying vec4 vTint;
varying vec4 vFrames;
varying vec4 vFade; // The blend between two frames, then how far it is from the floor, the wall and the eye.
varying vec4 vFogVolume;
#ifdef ON_SURFACE
  varying vec3 vPoint, vLitColor;
#endif
`;

const VERTEX_HEAD = /* glsl */ `
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
uniform vec4 clock; // The time, then how many keys colour, opacity and size have.
uniform vec4 keys[${MOST_KEYS * 3}];
${SHARED}

vec4 curve(int first, float count, float age) {
  float place = clamp(age, 0.0, 1.0) * (count - 1.0);
  return mix(keys[first + int(place)], keys[first + int(min(place + 1.0, count - 1.0))], fract(place));
}

// Colours a vertex, with the baked light that it was born in, and the dynamic lights and the fog that are at a point now.
void shade(float age, vec3 baked, vec3 point) {
  point = (modelMatrix * vec4(point, 1.0)).xyz;
  vec3 color = curve(0, clock.y, age).rgb;
  vec3 litColor = color * max(1.0 - glow * 2.0, 0.0);
  vTint = vec4(color - litColor + litColor * baked, curve(${MOST_KEYS}, clock.z, age).x);
  vFogVolume = levelFog(point);
  #ifdef ON_SURFACE
    vPoint = point;
    vLitColor = litColor;
  #else
    if (glow < 0.5) vTint.rgb += litColor * levelLight(point, vec3(0.0));
  #endif
}

float sizeAt(float age) {
  return curve(${MOST_KEYS * 2}, clock.w, age).x;
}
`;

const VERTEX_MAIN = /* glsl */ `
void main() {
  vec4 mvPosition = vec4(0.0, 0.0, 0.0, 1.0);
  vFade = vec4(0.0, 1.0, 1.0, 1.0);
  gl_Position = place(mvPosition) ? projectionMatrix * mvPosition : vec4(2.0, 2.0, 2.0, 1.0);
  #include <logdepthbuf_vertex>
  #include <fog_vertex>
}`;

const FRAGMENT_SHADER = /* glsl */ `
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
uniform sampler2D image;
${SHARED}

void main() {
  #include <logdepthbuf_fragment>
  #ifdef ON_SURFACE
    vec3 light = levelLight(vPoint, cross(dFdx(vPoint), dFdy(vPoint)));
    gl_FragColor = vec4(vTint.rgb + vLitColor * light, vTint.a) * texture2D(image, vFrames.xy);
  #else
    gl_FragColor = vTint * mix(texture2D(image, vFrames.xy), texture2D(image, vFrames.zw), vFade.x);
  #endif
  if (vFogVolume.a > 0.0) {
    // A volume of fog is mixed in gamma space, as on the walls.
    vec3 veiled = mix(sRGBTransferOETF(gl_FragColor).rgb, vFogVolume.rgb * (1.0 - glow), vFogVolume.a);
    gl_FragColor.rgb = sRGBTransferEOTF(vec4(veiled, 1.0)).rgb;
  }
  vec3 fade = smoothstep(0.0, 1.0, abs(vFade.yzw));
  float opacity = gl_FragColor.a * fade.x * fade.y * fade.z;
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  #ifdef USE_FOG
    vec3 unfogged = gl_FragColor.rgb;
    #include <fog_fragment>
    // Fog takes added light away, and has added its own colour already.
    gl_FragColor.rgb = mix(gl_FragColor.rgb, unfogged * (1.0 - fogFactor), glow);
  #endif
  gl_FragColor = vec4(gl_FragColor.rgb * opacity, opacity * (1.0 - glow));
}`;

export interface BatchPlan {
  readonly look: EffectLook;
  readonly image: Texture;
  readonly sizes: OverLife<number>;
  /** GLSL that defines `bool place(inout vec4 mvPosition)`, which sets the varyings, or gives false for a dead record. */
  readonly shader: string;
  readonly uniforms: Record<string, IUniform>;
  /** The names of a record's `vec4`s. */
  readonly attributes: readonly string[];
  /** Where a record's times of birth are, among its floats. */
  readonly births: readonly number[];
  readonly capacity: number;
  /** Whether a record is a quad. Otherwise it is a vertex on a surface, which is lit pixel by pixel. */
  readonly quads: boolean;
  readonly scope: Scope;
}

export class Batch extends Mesh<BufferGeometry, ShaderMaterial> {
  readonly records: Float32Array;
  readonly stride: number;
  readonly capacity: number;
  /** The time, and when the last record dies. */
  readonly times = new Float64Array(2);
  /** How many records have been written since all were dead. */
  used = 0;
  readonly #plan: BatchPlan;
  readonly #buffer: InterleavedBuffer;
  readonly #changed = { start: 0, count: 0 };
  readonly #clock: Float32Array;
  #next = 0;
  /** It is drawn once while it is empty, so that its program and its image are ready before they are needed. */
  #isWarm = false;
  #canvas: EventTarget | undefined;

  constructor(plan: BatchPlan) {
    const { attributes, capacity, quads, scope } = plan;
    super(scope.own(quads ? createQuad() : new BufferGeometry()), scope.own(createMaterial(plan)));
    this.#plan = plan;
    this.#clock = this.material.uniforms.clock.value;
    this.capacity = capacity;
    this.stride = attributes.length * 4;
    this.records = new Float32Array(capacity * this.stride);
    const buffer = new (quads ? InstancedInterleavedBuffer : InterleavedBuffer)(this.records, this.stride);
    this.#buffer = buffer.setUsage(DynamicDrawUsage);
    // One range serves for good, where three.js would make a new one for each upload.
    buffer.updateRanges.push(this.#changed);
    buffer.clearUpdateRanges = () => void (this.#changed.count = 0);
    for (const [index, name] of attributes.entries()) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, index * 4));
    }
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
    this.show();
  }

  /** Takes the next record, which is the oldest once all are in use. Gives its index. */
  claim(): number {
    const index = this.#next;
    this.#next = (index + 1) % this.capacity;
    this.used = Math.max(this.used, index + 1);
    this.touch(index);
    return index;
  }

  /** Has a record uploaded again. */
  touch(index: number): void {
    const changed = this.#changed;
    const start = index * this.stride;
    if (changed.count === 0) changed.start = start;
    const end = Math.max(changed.start + changed.count, start + this.stride);
    changed.start = Math.min(changed.start, start);
    changed.count = end - changed.start;
  }

  advance(delta: number): void {
    const { times } = this;
    if (this.used === 0) return;
    times[0] += delta;
    if (times[0] > times[1]) this.used = this.#next = times[0] = times[1] = 0;
    else if (times[0] > CLOCK_WRAP) this.#setBack();
  }

  /** The last step of a frame. */
  show(): void {
    const { geometry, used } = this;
    // The record that is drawn to warm up must not be a stale one.
    this.#clock[0] = used > 0 ? this.times[0] : -CLOCK_WRAP;
    if (this.#changed.count > 0) this.#buffer.needsUpdate = true;
    this.visible = used > 0 || !this.#isWarm;
    if (geometry instanceof InstancedBufferGeometry) geometry.instanceCount = Math.max(used, 1);
    else geometry.drawRange.count = Math.max(used, 3);
  }

  override raycast(): void {}

  override onAfterRender({ domElement }: WebGLRenderer): void {
    this.#isWarm = true;
    if (this.#canvas !== domElement) this.#watchContext(domElement);
  }

  #watchContext(canvas: EventTarget): void {
    this.#canvas = canvas;
    this.#plan.scope.listen(canvas, "webglcontextrestored", () => void (this.#isWarm = false));
  }

  #setBack(): void {
    this.times[0] -= CLOCK_WRAP;
    this.times[1] -= CLOCK_WRAP;
    for (let index = 0; index < this.used; index++) {
      for (const birth of this.#plan.births) this.records[index * this.stride + birth] -= CLOCK_WRAP;
      this.touch(index);
    }
  }
}

function createQuad(): InstancedBufferGeometry {
  const corners = new Float32BufferAttribute([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], 3);
  return new InstancedBufferGeometry().setAttribute("position", corners).setIndex([0, 1, 2, 0, 2, 3]);
}

function createMaterial({ look, image, sizes, shader, uniforms, quads }: BatchPlan): ShaderMaterial {
  const { color = 0xffffff, opacity = [1, 0], glow = 0, brightness = 1 } = look;
  const [colors, opacities, widths] = [listOf(color), listOf(opacity), listOf(sizes)];
  const keys = new Float32Array(MOST_KEYS * 3 * 4);
  colors.forEach((key, index) => new Color(key).multiplyScalar(brightness).toArray(keys, index * 4));
  opacities.forEach((key, index) => (keys[(MOST_KEYS + index) * 4] = key));
  widths.forEach((key, index) => (keys[(MOST_KEYS * 2 + index) * 4] = key));
  return new ShaderMaterial({
    defines: { LEVEL_LIGHT: false, ON_SURFACE: !quads },
    uniforms: {
      ...UniformsUtils.clone(UniformsLib.fog),
      ...uniforms,
      clock: { value: Float32Array.of(0, colors.length, opacities.length, widths.length) },
      keys: { value: keys },
      glow: { value: glow },
      image: { value: image },
    },
    vertexShader: VERTEX_HEAD + shader + VERTEX_MAIN,
    fragmentShader: FRAGMENT_SHADER,
    fog: true,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneMinusSrcAlphaFactor,
  });
}
