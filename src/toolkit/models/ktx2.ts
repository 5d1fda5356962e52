import { badImage, checkImageSize, type DecodedImage, type ImageSize } from "../graphics/decoded-image.js";
import { startDecoder } from "./decoders.js";

const SIGNATURE = "\xabKTX 20\xbb";
const HEADER_BYTES = 80;
const WIDTH_AT = 20;
const RGBA_FORMAT = 13;

/** The part of Basis Universal's interface that is used here. */
interface Basis {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => {
    isValid(): boolean;
    startTranscoding(): boolean;
    transcodeImage(
      to: Uint8Array,
      level: 0,
      layer: 0,
      face: 0,
      format: number,
      flags: 0,
      first: -1,
      second: -1,
    ): boolean;
  };
}

export function isKtx2(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, SIGNATURE.length)) === SIGNATURE;
}

/** A KTX2 image's size, from its header alone. It refuses one that is too large. */
export function readKtx2Size(bytes: Uint8Array, name: string): ImageSize {
  if (bytes.length < HEADER_BYTES) throw badImage(name, "its KTX2 header is truncated");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const size = { width: view.getUint32(WIDTH_AT, true), height: view.getUint32(WIDTH_AT + 4, true) };
  checkImageSize(size, name);
  return size;
}

/** The largest level of a KTX2 image in ETC1S or UASTC, the two kinds that glTF allows. It needs no screen. */
export async function decodeKtx2(bytes: Uint8Array, name: string): Promise<DecodedImage> {
  const size = readKtx2Size(bytes, name);
  const basis = await startDecoder<Basis>("ktx2", name);
  const pixels = new Uint8Array(size.width * size.height * 4);
  try {
    basis.initializeBasis();
    const file = new basis.KTX2File(bytes);
    const isReady = file.isValid() && file.startTranscoding();
    if (isReady && file.transcodeImage(pixels, 0, 0, 0, RGBA_FORMAT, 0, -1, -1)) return { ...size, pixels };
  } catch (cause) {
    throw badImage(name, "its KTX2 data is damaged", cause);
  }
  throw badImage(name, "its KTX2 data is damaged, or is neither ETC1S nor UASTC");
}
