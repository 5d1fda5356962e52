import { expect, test } from "vitest";
import { decodeText, peekText } from "../../src/core/text.js";

const utf16 = (text) => Buffer.from(text, "utf16le");
// Short texts, and English with one accent, are where a guess from letter counts goes wrong.
const TEXTS = ["", "a", "é", "Tür", "café.tga", '{"name":"Zoë"}', '-- the settings of the game\ntitle = "Señor"\n'];

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["marked UTF-8", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16", (text) => utf16(`\ufeff${text}`)],
  ["big-endian UTF-16", (text) => utf16(`\ufeff${text}`).swap16()],
  ["Latin-1", (text) => Buffer.from(text, "latin1")],
])("%s is read, however short or long", (_, encode) => {
  for (const text of [...TEXTS, `${"wall ".repeat(200_000)}Größe`]) expect(decodeText(encode(text))).toBe(text);
});

test.each([
  [utf16("{ }"), "UTF-16 with no byte order mark"],
  [utf16("{ }").swap16(), "UTF-16 with no byte order mark"],
  [Buffer.from("fffe00007b0000007d000000", "hex"), "UTF-32"],
  [Buffer.from("0000feff0000007b0000007d0000000a", "hex"), "UTF-32"],
  [Buffer.from("efbbbf7be97d", "hex"), "marked as UTF-8"],
])("what cannot be read is refused with the file and the cause: %#", (bytes, cause) => {
  expect(() => decodeText(bytes, "a.txt")).toThrow(new RegExp(`^a.txt .*${cause}.*Save it as UTF-8`));
});

test("a peek may end in the middle of a character", () => {
  expect(peekText(Buffer.from("\ufeff {é}"), 6)).toMatch(/^\{/);
});
