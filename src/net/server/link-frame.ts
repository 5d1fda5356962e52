const FINAL_BINARY_FRAME = 0x82;
/** In place of a length, these say that it follows in 2 bytes, or in 8. */
const [SHORT_LENGTH, LONG_LENGTH] = [126, 127];

/** A server's whole WebSocket frame (RFC 6455, section 5.2) around Colyseus's two bytes and a packet. */
export function frameOf(kind: number, type: number, packet: Uint8Array): Buffer {
  const length = 2 + packet.length;
  let start = 2;
  if (length >= SHORT_LENGTH) start += length > 0xffff ? 8 : 2;
  const frame = Buffer.allocUnsafe(start + length);
  frame[0] = FINAL_BINARY_FRAME;
  if (length < SHORT_LENGTH) {
    frame[1] = length;
  } else if (length <= 0xffff) {
    frame[1] = SHORT_LENGTH;
    frame.writeUInt16BE(length, 2);
  } else {
    frame[1] = LONG_LENGTH;
    frame.writeBigUInt64BE(BigInt(length), 2);
  }
  frame[start] = kind;
  frame[start + 1] = type;
  frame.set(packet, start + 2);
  return frame;
}
