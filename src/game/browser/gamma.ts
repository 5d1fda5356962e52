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
