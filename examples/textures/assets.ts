const SIDE = 256;
const FRAME = 28;
const PLANK = 40;

/** A wooden crate's side, as an uncompressed 24-bit TGA file. */
export default function (): Record<string, Uint8Array> {
  const file = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, SIDE & 255, SIDE >> 8, SIDE & 255, SIDE >> 8, 24, 0];
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const shade = shadeAt(x, y);
      file.push(90 * shade, 155 * shade, 220 * shade);
    }
  }
  return { "textures/crate.tga": Uint8Array.from(file) };
}

/** A frame, over a diagonal brace, over planks. */
function shadeAt(x: number, y: number): number {
  if (Math.min(y, SIDE - 1 - y) < FRAME) return board(x, y < FRAME ? y : SIDE - 1 - y, FRAME);
  if (Math.min(x, SIDE - 1 - x) < FRAME) return board(y, x < FRAME ? x : SIDE - 1 - x, FRAME);
  if (Math.abs(x - y) < PLANK / 2) return board(x + y, x - y + PLANK / 2, PLANK);
  return 0.75 * board(y + 7 * x, (x - FRAME) % PLANK, PLANK);
}

function board(along: number, across: number, width: number): number {
  if (across < 2 || across >= width - 2) return 0.5;
  return 0.94 + 0.06 * Math.sin(across * 1.1 + 2 * Math.sin(along / 45));
}
