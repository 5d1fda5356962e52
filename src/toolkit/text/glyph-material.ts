import { DoubleSide, MeshBasicMaterial, Vector4, type WebGLProgramParametersWithUniforms } from "three";

// An origin half way between two pixels is common, and rounding noise must not pick the side: hence 0.51.
const SNAP_TO_GRID = /* glsl */ `
  #include <project_vertex>
  if (grid > 0.0) {
    vec4 origin = projectionMatrix * modelViewMatrix[3];
    vec2 pixel = floor((origin.xy / origin.w * 0.5 + 0.5) * viewport.zw + 0.51) + position.xy * grid;
    gl_Position = vec4((pixel / viewport.zw * 2.0 - 1.0) * origin.w, origin.zw);
  }`;

// On the grid a texel is a pixel, and is read as it is: filtering would let a little of its neighbours in.
const READ_COVERAGE = /* glsl */ `
  #ifdef USE_ALPHAMAP
    ivec2 texel = ivec2(vAlphaMapUv * vec2(textureSize(alphaMap, 0)));
    diffuseColor.a *= grid > 0.0 ? texelFetch(alphaMap, texel, 0).r : texture2D(alphaMap, vAlphaMapUv).r;
  #endif`;

/** Draws quads from a page of glyphs, either in space or upright on the screen's pixel grid. */
export class GlyphMaterial extends MeshBasicMaterial {
  /** Device pixels to a unit when on the grid, and 0 when in space. */
  readonly grid = { value: 0 };
  readonly viewport = { value: new Vector4() };

  constructor() {
    super({ transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true });
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    Object.assign(shader.uniforms, { grid: this.grid, viewport: this.viewport });
    const uniforms = "uniform float grid;\nuniform vec4 viewport;\n";
    shader.vertexShader = uniforms + shader.vertexShader.replace("#include <project_vertex>", SNAP_TO_GRID);
    shader.fragmentShader = uniforms + shader.fragmentShader.replace("#include <alphamap_fragment>", READ_COVERAGE);
  }
}
