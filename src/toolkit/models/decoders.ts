// Draco and Basis Universal are WebAssembly programs, which scripts/vendor.js copies from three.js. Its own loaders for
// them need a page's workers, and would put both in every build. Each is fetched when a model first needs it.
import { GuffError, messageOf } from "../../core/errors.js";
import { lazyCode } from "../../core/lazy-code.js";
import { readVendorFile } from "../files/vendor-file.js";

type Start = () => Promise<unknown>;
type Factory = (options: { wasmBinary: Uint8Array; print(): void; printErr(): void }) => Promise<unknown>;

const DECODERS = {
  draco: () => [
    new URL("../../../vendor/draco-decoder.js", import.meta.url),
    new URL("../../../vendor/draco-decoder.wasm", import.meta.url),
  ],
  ktx2: () => [
    new URL("../../../vendor/ktx2-decoder.js", import.meta.url),
    new URL("../../../vendor/ktx2-decoder.wasm", import.meta.url),
  ],
};

const fetched = new Map<string, Promise<Start>>();

/** A fresh instance of a decoder: its memory goes when it does, and a damaged file cannot spoil it for the next. */
export async function startDecoder<Module>(name: keyof typeof DECODERS, file: string): Promise<Module> {
  const fetching = fetched.get(name) ?? fetchDecoder(DECODERS[name]());
  fetched.set(name, fetching);
  try {
    return (await (
      await fetching
    )()) as Module;
  } catch (cause) {
    fetched.delete(name);
    const advice = `If the model is not among a built game's own files, build with guff({ decoders: ["${name}"] }).`;
    const message = `${file} needs the ${name} decoder, which did not load: ${messageOf(cause)} ${advice}`;
    throw new GuffError("decoder-unavailable", message, { cause });
  }
}

async function fetchDecoder([script, program]: URL[]): Promise<Start> {
  const importing = import(/* @vite-ignore */ script.href) as Promise<{ default: Factory }>;
  const [{ default: create }, wasmBinary] = await Promise.all([
    lazyCode("a decoder", importing),
    readVendorFile(program),
  ]);
  // Its complaints become errors, and must not reach a terminal that expects JSON.
  return () => create({ wasmBinary, print() {}, printErr() {} });
}
