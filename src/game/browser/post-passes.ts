// three.js runs its effects at the end of every `render` to the canvas, but a frame is many: one for each state, and then
// the overlays. So the effects are set for one empty render alone, whose first pass draws all the states' scenes.
import { ACESFilmicToneMapping, AgXToneMapping, Camera, Color, type ColorRepresentation } from "three";
import { NeutralToneMapping, NoToneMapping, ReinhardToneMapping, Scene, Vector2, Vector4 } from "three";
import type { WebGLRenderer, WebGLRenderTarget } from "three";
import { ShaderPass } from "three/addons/postprocessing/ShaderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";
import { GuffError } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import type { GameScreen } from "../context.js";
import type { PostSettings } from "./post-settings.js";

const TONE_MAPPINGS = {
  none: NoToneMapping,
  neutral: NeutralToneMapping,
  aces: ACESFilmicToneMapping,
  agx: AgXToneMapping,
  reinhard: ReinhardToneMapping,
};
/** The share of the picture's side that bloom is worked out at. */
const BLOOM_SIZES = { low: 0, medium: 0.5, high: 1 };
const BLOOM_RADIUS = 0.4;
const NO_EFFECTS: never[] = [];

const GRADE = {
  uniforms: {
    tDiffuse: { value: null },
    tint: { value: new Color() },
    grade: { value: new Vector4(1, 1, 0, 0) },
    flashColor: { value: new Color() },
  },
  vertexShader: "varying vec2 vUv; void main() { vUv = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }",
  fragmentShader: /* glsl */ `
    uniform sampler2D tDiffuse;
    uniform vec3 tint;
    uniform vec4 grade; // Contrast, saturation, vignette and flash.
    uniform vec3 flashColor;
    varying vec2 vUv;
    const float MIDDLE_GREY = 0.18;
    void main() {
      vec3 color = max(texture2D(tDiffuse, vUv).rgb, 0.0) * tint;
      color = max(mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, grade.y), 1e-6);
      color = MIDDLE_GREY * pow(color / MIDDLE_GREY, vec3(grade.x));
      color *= 1.0 - grade.z * smoothstep(0.25, 0.7, distance(vUv, vec2(0.5)));
      // Square roots are near to what the eye sees, so that a weak flash looks weak on a dark picture.
      color = mix(sqrt(color), sqrt(flashColor), grade.w);
      gl_FragColor = vec4(color * color, 1.0);
    }`,
};

export class PostPasses {
  readonly #screen: GameScreen;
  readonly #bloom = new UnrealBloomPass(new Vector2(2, 2), 0, BLOOM_RADIUS, 1);
  readonly #grade = new ShaderPass(GRADE);
  readonly #effects: Parameters<WebGLRenderer["setEffects"]>[0];
  readonly #nothing = new Scene();
  readonly #camera = new Camera();
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #toneMapping: PostSettings["toneMapping"] = "none";
  #drawScenes = (): void => {};
  #flashFade = 0;

  constructor(screen: GameScreen, settings: PostSettings, scope: Scope) {
    if (!screen.renderer.setEffects) throw new GuffError("bad-argument", "Post-processing needs a newer three.js.");
    this.#screen = screen;
    const scenes = {
      isRenderPass: true,
      needsSwap: false,
      setSize(): void {},
      render: (renderer: WebGLRenderer, _write: WebGLRenderTarget, read: WebGLRenderTarget): void => {
        renderer.setRenderTarget(read);
        renderer.clear();
        this.#drawScenes();
      },
    };
    const bloom = {
      needsSwap: false,
      setSize(): void {},
      render: (renderer: WebGLRenderer, _write: WebGLRenderTarget, read: WebGLRenderTarget): void =>
        this.#drawBloom(renderer, read),
    };
    // Bloom comes after the grade, which leaves a picture that is not multisampled and so can be drawn on again.
    this.#effects = [scenes, this.#grade, bloom];
    scope.own(this.#bloom);
    scope.own(this.#grade);
    screen.drawScenes = (draw) => this.#draw(draw);
    scope.defer(() => (screen.drawScenes = (draw) => draw()));
    this.apply(settings);
  }

  apply(settings: PostSettings): void {
    const { tint, grade } = this.#grade.uniforms;
    tint.value.set(settings.tint).multiplyScalar(settings.exposure);
    grade.value.set(settings.contrast, settings.saturation, settings.vignette, grade.value.w);
    this.#bloom.strength = settings.bloom;
    this.#bloom.threshold = settings.bloomThreshold;
    this.#toneMapping = settings.toneMapping;
  }

  flash(color: ColorRepresentation, strength: number, seconds: number): void {
    if (this.#reducedMotion.matches) return;
    const { flashColor, grade } = this.#grade.uniforms;
    flashColor.value.set(color);
    grade.value.w = strength;
    this.#flashFade = strength / seconds;
  }

  fadeFlash(delta: number): void {
    const grade: Vector4 = this.#grade.uniforms.grade.value;
    grade.w = Math.max(0, grade.w - this.#flashFade * delta);
  }

  #draw(drawScenes: () => void): void {
    const { renderer } = this.#screen;
    this.#drawScenes = drawScenes;
    renderer.toneMapping = TONE_MAPPINGS[this.#toneMapping];
    renderer.setEffects(this.#effects);
    renderer.render(this.#nothing, this.#camera);
    renderer.setEffects(NO_EFFECTS);
    renderer.toneMapping = NoToneMapping;
  }

  #drawBloom(renderer: WebGLRenderer, picture: WebGLRenderTarget): void {
    const share = BLOOM_SIZES[this.#screen.quality];
    if (share === 0 || this.#bloom.strength === 0) return;
    // Its smallest picture is a 32nd of this.
    this.#bloom.setSize(Math.max(32, picture.width * share), Math.max(32, picture.height * share));
    this.#bloom.render(renderer, picture, picture, 0, false);
  }
}
