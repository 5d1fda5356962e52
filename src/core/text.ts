import { ensureString } from "ensure-string";
import { GuffError } from "./errors.js";

/** How UTF-16 with no byte order mark, or UTF-32, comes out: with zeros between its first characters. */
const WIDE_CHARACTERS = /^(?:þÿ|\0)*[^\0]\0+[^\0]\0/;
/** How UTF-8's byte order mark comes out when the bytes after it are not UTF-8. */
const MISREAD_MARK = /^ï»¿/;

/** Reads UTF-8, UTF-16 with a byte order mark, or Latin-1. `name` says what the bytes are, in an error. */
export function decodeText(bytes: Uint8Array, name = "The file"): string {
  const text = ensureString(bytes);
  if (WIDE_CHARACTERS.test(text.slice(0, 16))) {
    throw badEncoding(name, "has zeros between its characters, as UTF-32 has, and UTF-16 with no byte order mark");
  }
  if (MISREAD_MARK.test(text)) throw badEncoding(name, "is marked as UTF-8, but holds text in another encoding");
  return text;
}

/**
 * The start of a file that may be anything, for telling its format. It leaves out zeros and leading space, and never
 * throws, so that a text file in a wrong encoding reaches `decodeText` and its message.
 */
export function peekText(bytes: Uint8Array, length = 512): string {
  return ensureString(bytes.subarray(0, length)).replace(MISREAD_MARK, "").replaceAll("\0", "").trimStart();
}

function badEncoding(name: string, cause: string): GuffError {
  return new GuffError("bad-encoding", `${name} ${cause}. Save it as UTF-8.`);
}
