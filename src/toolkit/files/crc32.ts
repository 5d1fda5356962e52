const POLYNOMIAL = 0xedb88320;
const STRIDE = 8;

/** Row n holds what a byte adds to the checksum when n more bytes follow it, so that eight go in one step. */
const TABLE = /* @__PURE__ */ buildTable();

/** The checksum of zip archives. */
export function crc32(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = -1;
  let at = 0;
  for (; at + STRIDE <= bytes.length; at += STRIDE) {
    const low = view.getInt32(at, true) ^ crc;
    const high = view.getInt32(at + 4, true);
    crc =
      TABLE[0x700 + (low & 255)] ^
      TABLE[0x600 + ((low >>> 8) & 255)] ^
      TABLE[0x500 + ((low >>> 16) & 255)] ^
      TABLE[0x400 + (low >>> 24)] ^
      TABLE[0x300 + (high & 255)] ^
      TABLE[0x200 + ((high >>> 8) & 255)] ^
      TABLE[0x100 + ((high >>> 16) & 255)] ^
      TABLE[high >>> 24];
  }
  for (; at < bytes.length; at++) crc = TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

function buildTable(): Int32Array {
  const table = new Int32Array(STRIDE * 256);
  for (let index = 0; index < table.length; index++) {
    let value = index < 256 ? index : table[index - 256];
    for (let bit = 0; bit < 8; bit++) value = value & 1 ? (value >>> 1) ^ POLYNOMIAL : value >>> 1;
    table[index] = value;
  }
  return table;
}
