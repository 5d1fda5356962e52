const pack =
  (Type) =>
  (...values) => [...new Uint8Array(new Type(values).buffer)];
const [shorts, words, floats] = [pack(Int16Array), pack(Uint32Array), pack(Float32Array)];
const text = (name, size) => [...new TextEncoder().encode(name.padEnd(size, "\0"))];

/** Stored angles of the map's -Y, which is the world's +Z. */
const TO_CAMERA = [64, 192];

/**
 * An MD3 of one square, a metre wide, that faces the world's +Z. The top left of its image is at its top left.
 * In each frame it stands as many metres along +X as `shifts` says. Works in a browser too.
 */
export function md3Card(shader: string, shifts = [0]): Uint8Array {
  const corner = (x, z) => [...shorts(x * 2048, 0, z * 2048), ...TO_CAMERA];
  const frame = (x) => [corner(x - 0.5, 0.5), corner(x + 0.5, 0.5), corner(x + 0.5, -0.5), corner(x - 0.5, -0.5)];
  const body = [words(0, 1, 2, 0, 2, 3), text(shader, 68), floats(0, 0, 1, 0, 1, 1, 0, 1), ...shifts.flatMap(frame)];
  const frames = shifts.length;
  const size = 232 + 32 * frames;
  const surface = [text("IDP3", 4), text("card", 64), words(0, frames, 1, 4, 2, 108, 132, 200, 232, size), ...body];
  const start = 108 + 56 * frames;
  const header = [text("IDP3", 4), words(15), text("", 64), words(0, frames, 0, 1, 0, 108, start, start, start + size)];
  return Uint8Array.from([...header, text("", 56 * frames), ...surface].flat());
}
