// Writes a lighthouse as a 3DS file: bands turned around the Z axis.

const COLORS = {
  rock: [104, 100, 96],
  white: [240, 236, 226],
  red: [200, 44, 40],
  iron: [48, 54, 64],
  lamp: [255, 214, 92],
};

/** Each band goes on from the one below, to a radius and a height. Smoothing group 0 is flat. */
const BANDS: [material: keyof typeof COLORS, radius: number, height: number, smoothing: number][] = [
  ["rock", 2.4, 0.7, 0],
  ["rock", 1.3, 1.1, 0],
  ["white", 1.18, 2.4, 1],
  ["red", 1.06, 3.7, 1],
  ["white", 0.94, 5, 1],
  ["red", 0.82, 6.3, 1],
  ["iron", 1.25, 6.5, 2],
  ["iron", 1.25, 6.7, 4],
  ["iron", 0.65, 6.7, 0],
  ["lamp", 0.65, 7.6, 0],
  ["iron", 0.95, 7.6, 0],
  ["red", 0, 8.5, 0],
];
const SIDES = 16;
const FACES_PER_BAND = SIDES * 2;

const shorts = (values: number[]) => Buffer.from(new Uint16Array(values).buffer);
const words = (values: number[]) => Buffer.from(new Uint32Array(values).buffer);
const floats = (values: number[]) => Buffer.from(new Float32Array(values).buffer);
const text = (name: string) => Buffer.from(`${name}\0`);
const range = (count: number) => [...Array(count).keys()];

function chunk(id: number, ...parts: Uint8Array[]): Uint8Array {
  const body = Buffer.concat(parts);
  return Buffer.concat([shorts([id]), words([body.length + 6]), body]);
}

function ring(radius: number, height: number): number[] {
  const angles = range(SIDES).map((side) => (side / SIDES) * 2 * Math.PI);
  return angles.flatMap((angle) => [radius * Math.cos(angle), radius * Math.sin(angle), height]);
}

function bandFaces(band: number): number[] {
  return range(SIDES).flatMap((side) => {
    const [here, next] = [band * SIDES + side, band * SIDES + ((side + 1) % SIDES)];
    return [here, next, next + SIDES, 0, here, next + SIDES, here + SIDES, 0];
  });
}

export default function (): Record<string, Uint8Array> {
  const vertices = [...ring(3.2, 0), ...BANDS.flatMap(([, radius, height]) => ring(radius, height))];
  const painted = BANDS.map(([material], band) => {
    const faces = range(FACES_PER_BAND).map((face) => band * FACES_PER_BAND + face);
    return chunk(0x4130, text(material), shorts([faces.length, ...faces]));
  });
  const smoothing = chunk(0x4150, words(BANDS.flatMap((band) => range(FACES_PER_BAND).map(() => band[3]))));
  const corners = shorts([BANDS.length * FACES_PER_BAND, ...range(BANDS.length).flatMap(bandFaces)]);
  const points = chunk(0x4110, shorts([vertices.length / 3]), floats(vertices));
  const mesh = chunk(0x4100, points, chunk(0x4120, corners, ...painted, smoothing));
  const materials = Object.entries(COLORS).map(([name, color]) =>
    chunk(0xafff, chunk(0xa000, text(name)), chunk(0xa020, chunk(0x0011, Uint8Array.from(color)))),
  );
  return { "models/lighthouse.3ds": chunk(0x4d4d, chunk(0x3d3d, ...materials, chunk(0x4000, text("tower"), mesh))) };
}
