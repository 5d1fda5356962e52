import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  FramebufferTexture,
  Mesh,
  NoBlending,
  ShaderMaterial,
  Vector4,
  type WebGLRenderer,
} from "three";
import type { Scope } from "../../core/scope.js";
import { setStyle } from "./fullscreen.js";

const VERTEX_SHADER = "void main() { gl_Position = vec4(position, 1.0); }";
const FRAGMENT_SHADER = `
uniform sampler2D picture;
uniform float exponent;
void main() {
  vec4 color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
  gl_FragColor = vec4(pow(color.rgb, vec3(exponent)), color.a);
}`;
const TRIANGLE_OVER_THE_CANVAS = [-1, -1, 0, 3, -1, 0, -1, 3, 0];

/** Corrects the finished picture, as a monitor would. States still draw on the canvas itself, and blend as ever. */
export class GammaPass {
  readonly #triangle: Mesh<BufferGeometry, ShaderMaterial>;
  readonly #camera = new Camera();
  readonly #viewport = new Vector4();
  #picture = new FramebufferTexture(1, 1);

  constructor(gamma: number) {
    const corners = new BufferAttribute(new Float32Array(TRIANGLE_OVER_THE_CANVAS), 3);
    const material = new ShaderMaterial({
      uniforms: { picture: { value: this.#picture }, exponent: { value: 1 / gamma } },
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      blending: NoBlending,
      depthTest: false,
      depthWrite: false,
    });
    this.#triangle = new Mesh(new BufferGeometry().setAttribute("position", corners), material);
    this.#triangle.frustumCulled = false;
  }

  apply(renderer: WebGLRenderer): void {
    const { width, height } = renderer.domElement;
    if (width === 0 || height === 0) return;
    if (this.#picture.image.width !== width || this.#picture.image.height !== height) {
      this.#picture.dispose();
      this.#picture = new FramebufferTexture(width, height);
      this.#triangle.material.uniforms.picture.value = this.#picture;
    }

    // A split screen leaves its last viewport behind.
    const scissorTest = renderer.getScissorTest();
    const ratio = renderer.getPixelRatio();
    renderer.getViewport(this.#viewport);
    renderer.setViewport(0, 0, width / ratio, height / ratio);
    renderer.setScissorTest(false);
    renderer.copyFramebufferToTexture(this.#picture);
    renderer.render(this.#triangle, this.#camera);
    renderer.setViewport(this.#viewport);
    renderer.setScissorTest(scissorTest);
  }

  dispose(): void {
    this.#picture.dispose();
    this.#triangle.geometry.dispose();
    this.#triangle.material.dispose();
  }
}

/**
 * Has the browser correct a canvas as it shows it. An antialiased canvas needs this in place of a `GammaPass`: copying
 * from a multisampled drawing buffer leaves some frames blank in Chromium.
 */
export function filterGamma(canvas: HTMLCanvasElement, gamma: number, scope: Scope): void {
  const id = `guff-gamma-${Math.random().toString(36).slice(2)}`;
  const curves = ["feFuncR", "feFuncG", "feFuncB"].map((tag) => svg(tag, { type: "gamma", exponent: `${1 / gamma}` }));
  const filter = svg(
    "filter",
    { id, "color-interpolation-filters": "sRGB" },
    svg("feComponentTransfer", {}, ...curves),
  );
  const holder = svg("svg", { width: "0", height: "0", "aria-hidden": "true" }, filter);
  holder.style.position = "absolute";
  canvas.before(holder);
  scope.defer(() => holder.remove());
  setStyle(canvas, { filter: `url(#${id})` }, scope);
}

function svg(tag: string, attributes: Record<string, string>, ...children: Element[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
