const BEYOND_ASCII = 0xff;

/**
 * A text file as bytes in which ASCII stands for itself, whatever its encoding. Its structure can be counted from
 * these, where the file as a string might not fit on the heap.
 */
export function asciiOf(bytes: Uint8Array): Uint8Array {
  // UTF-16's byte order mark is U+FEFF, so it shows which byte of each pair is the low one.
  const low = bytes[0] === 0xff ? 0 : 1;
  const high = 1 - low;
  if (bytes[low] !== 0xff || bytes[high] !== 0xfe) return bytes;
  const ascii = new Uint8Array(bytes.length >> 1);
  for (let index = 0; index < ascii.length; index++) {
    ascii[index] = bytes[index * 2 + high] === 0 ? bytes[index * 2 + low] : BEYOND_ASCII;
  }
  return ascii;
}

export function codesOf(characters: string): Uint8Array {
  return new TextEncoder().encode(characters);
}

export function hasAt(ascii: Uint8Array, at: number, word: string): boolean {
  for (let index = 0; index < word.length; index++) {
    if (ascii[at + index] !== word.charCodeAt(index)) return false;
  }
  return true;
}
