const WIDE_TEXELS = new Map<number, number>([
  [WebGL2RenderingContext.RGBA16F, 8],
  [WebGL2RenderingContext.RGBA32F, 16],
]);

type Watched = "linkProgram" | "bufferData" | "texStorage2D" | "texStorage3D" | "texImage2D";

/** Counts what is asked of a WebGL context. It watches only calls that allocate, so steady frames pay nothing. */
export class GpuMeter {
  programsLinked = 0;
  readonly #gl: WebGL2RenderingContext;
  readonly #bytes = new Map<WebGLBuffer | WebGLTexture, number>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#watch("linkProgram", () => this.programsLinked++);
    this.#watch("bufferData", (target: number, data: number | ArrayBufferView) => {
      const binding = target === gl.ARRAY_BUFFER ? gl.ARRAY_BUFFER_BINDING : gl.ELEMENT_ARRAY_BUFFER_BINDING;
      this.#bytes.set(gl.getParameter(binding), typeof data === "number" ? data : data.byteLength);
    });
    const store = (target: number, levels: number, format: number, width: number, height: number, layers = 1) => {
      let texels = 0;
      for (let level = 0; level < levels; level++) texels += (width >> level || 1) * (height >> level || 1);
      const faces = target === gl.TEXTURE_CUBE_MAP ? 6 : layers;
      this.#bytes.set(this.#boundTexture(target), texels * faces * (WIDE_TEXELS.get(format) ?? 4));
    };
    this.#watch("texStorage2D", store);
    this.#watch("texStorage3D", store);
    // three.js allocates only render targets so.
    this.#watch("texImage2D", (target: number, _level: number, format: number, width: number, height: number) =>
      store(target, 1, format, width, height),
    );
  }

  /** Of the buffers and textures that are alive, mipmaps included. */
  get bytes(): number {
    let sum = 0;
    for (const [object, bytes] of this.#bytes) {
      if (object instanceof WebGLBuffer ? this.#gl.isBuffer(object) : this.#gl.isTexture(object)) sum += bytes;
    }
    return sum;
  }

  #boundTexture(target: number): WebGLTexture {
    const gl = this.#gl;
    if (target === gl.TEXTURE_2D) return gl.getParameter(gl.TEXTURE_BINDING_2D);
    if (target === gl.TEXTURE_2D_ARRAY) return gl.getParameter(gl.TEXTURE_BINDING_2D_ARRAY);
    return gl.getParameter(target === gl.TEXTURE_3D ? gl.TEXTURE_BINDING_3D : gl.TEXTURE_BINDING_CUBE_MAP);
  }

  #watch(name: Watched, hear: (...args: never[]) => unknown): void {
    const gl = this.#gl;
    const original: (...args: never[]) => void = gl[name].bind(gl);
    Object.defineProperty(gl, name, {
      value(...args: never[]) {
        hear(...args);
        original(...args);
      },
    });
  }
}
