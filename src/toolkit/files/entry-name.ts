import { decodeText } from "../../core/text.js";

const FIRST_DOS_LETTER = 0x80;
const DOS_LETTERS = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ";
const DOS_SHARP_S = 0xe1;

/**
 * A name in a zip: UTF-8, Latin-1, or the DOS code page in which Windows Explorer writes it. That has its accented
 * letters where Latin-1 has none, which tells the two apart.
 */
export function decodeEntryName(bytes: Uint8Array): string {
  const name = decodeText(bytes, "A name in the archive");
  const isOneByteEach = name.length === bytes.length;
  return isOneByteEach && bytes.some(isDosLetter) ? Array.from(bytes, dosCharacter).join("") : name;
}

function isDosLetter(byte: number): boolean {
  return byte >= FIRST_DOS_LETTER && byte < FIRST_DOS_LETTER + DOS_LETTERS.length;
}

function dosCharacter(byte: number): string {
  if (isDosLetter(byte)) return DOS_LETTERS[byte - FIRST_DOS_LETTER];
  return byte === DOS_SHARP_S ? "ß" : String.fromCharCode(byte);
}
