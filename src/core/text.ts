/** Decodes text as editors save it: UTF-8 or UTF-16, with or without a byte order mark, or else Latin-1. */
export function decodeText(bytes: Uint8Array): string {
  const utf16 = utf16Encoding(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const hasUtf8Mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    return new TextDecoder(hasUtf8Mark ? "utf-8" : "latin1").decode(bytes);
  }
}

export function utf16Encoding(bytes: Uint8Array): string | undefined {
  const [first, second, third, fourth] = bytes;
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  // Without a mark, opening characters in ASCII give it away by their zero halves.
  if (first > 0 && second === 0 && third > 0 && fourth === 0) return "utf-16le";
  if (first === 0 && second > 0 && third === 0 && fourth > 0) return "utf-16be";
  return undefined;
}
