const KINDS = ["Buffer", "Texture", "Program", "Shader", "VertexArray", "Framebuffer", "Renderbuffer"] as const;

type Method = (this: WebGL2RenderingContext, ...args: unknown[]) => unknown;

/** Follows each WebGL object from its creation to its deletion. The result counts those that are alive. */
export function watchGlObjects(): () => number {
  const methods = WebGL2RenderingContext.prototype as unknown as Record<string, Method>;
  const alive = new Map<unknown, WebGL2RenderingContext>();
  for (const kind of KINDS) {
    const [create, remove] = [methods[`create${kind}`], methods[`delete${kind}`]];
    methods[`create${kind}`] = function (...args) {
      const object = create.apply(this, args);
      alive.set(object, this);
      return object;
    };
    methods[`delete${kind}`] = function (object) {
      alive.delete(object);
      remove.call(this, object);
    };
  }
  // A context that was given back has taken its objects along.
  return () => [...alive.values()].filter((gl) => !gl.isContextLost()).length;
}
