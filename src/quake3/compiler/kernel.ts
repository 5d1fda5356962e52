/** A kernel's memory grows by pages of this size. */
export const PAGE_BYTES = 65_536;

const modules = new Map<string, WebAssembly.Module>();

/** A fresh instance of a module from `wasm/`. Each thread compiles a module once. */
export function startKernel(base64: string, imports: WebAssembly.Imports = {}): unknown {
  let module = modules.get(base64);
  if (!module) {
    module = new WebAssembly.Module(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
    modules.set(base64, module);
  }
  return new WebAssembly.Instance(module, imports).exports;
}
