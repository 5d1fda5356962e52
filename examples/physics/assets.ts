const SIDES = 12;
/** From the bottom up: a height and a radius, in metres. */
const RINGS = [
  [-0.45, 0.28],
  [-0.3, 0.33],
  [-0.22, 0.345],
  [0.22, 0.345],
  [0.3, 0.33],
  [0.45, 0.28],
];

/** A barrel, as an OBJ file with its materials. */
export default function (): Record<string, string> {
  const sides = Array.from({ length: SIDES }, (_, side) => side);
  const vertex = (ring: number, side: number): number => ring * SIDES + (side % SIDES) + 1;
  const lines = ["mtllib barrel.mtl"];
  for (const [height, radius] of RINGS) {
    for (const angle of sides.map((side) => (2 * Math.PI * side) / SIDES)) {
      lines.push(`v ${(radius * Math.sin(angle)).toFixed(4)} ${height} ${(radius * Math.cos(angle)).toFixed(4)}`);
    }
  }
  for (let ring = 0; ring < RINGS.length - 1; ring++) {
    lines.push(`usemtl ${ring % 2 === 0 ? "paint" : "hoop"}`);
    for (const side of sides) {
      lines.push(
        `f ${vertex(ring, side)} ${vertex(ring, side + 1)} ${vertex(ring + 1, side + 1)} ${vertex(ring + 1, side)}`,
      );
    }
  }
  lines.push(`f ${sides.map((side) => vertex(0, SIDES - side)).join(" ")}`);
  lines.push(`f ${sides.map((side) => vertex(RINGS.length - 1, side)).join(" ")}`);
  const materials = "newmtl paint\nKd 0.75 0.15 0.1\nnewmtl hoop\nKd 0.3 0.3 0.32\n";
  return { "models/barrel.obj": lines.join("\n"), "models/barrel.mtl": materials };
}
