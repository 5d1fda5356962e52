import { Line3, Vector3 } from "three";
import { weather } from "./metals.js";
import { dome, mix, type Painter, ramp, rgb, toLine } from "./paint.js";

/** Each word is one stroke, and each pair of digits a point on a grid four across and six down. */
const LETTERS: Record<string, string> = {
  A: "062046 1434",
  B: "0600304142334445360603 0333",
  D: "00304145360600",
  E: "40000646 0333",
  F: "400006 0333",
  G: "41301001051636454323",
  I: "1030 2026 1636",
  K: "0006 4004 1346",
  L: "000646",
  M: "0600234046",
  N: "06004640",
  P: "06003041423303",
  R: "06003041423303 2346",
  S: "413010010213334445361605",
  T: "0040 2026",
  U: "000516364540",
  X: "0046 4006",
};
const ADVANCE = 6;

function strokesOf(text: string): Line3[] {
  const lines = [];
  for (const [index, letter] of text.split("").entries()) {
    const left = (index - text.length / 2) * ADVANCE + 1;
    for (const stroke of LETTERS[letter].split(" ")) {
      const points = stroke.match(/../g)!.map((pair) => new Vector3(left + Number(pair[0]), Number(pair[1]) - 3));
      for (let end = 1; end < points.length; end++) lines.push(new Line3(points[end - 1], points[end]));
    }
  }
  return lines;
}

/** An enamel sign, four times as wide as it is high. */
export function sign(text: string, inkHex: number, groundHex: number): Painter {
  const strokes = strokesOf(text);
  const gridHeight = Math.max(13, text.length * 1.85);
  const nearest = new Vector3();
  return (u, v, noise) => {
    const point = new Vector3((u - 0.5) * 4 * gridHeight, (v - 0.5) * gridHeight);
    const distances = strokes.map((line) => line.closestPointToPoint(point, true, nearest).distanceTo(point));
    const edge = Math.min(4 * toLine(u), toLine(v));
    const ink = Math.max(ramp(Math.min(...distances), 0.68, 0.42), ramp(Math.abs(edge - 0.09), 0.028, 0.012));
    const screw = dome(4 * toLine(u) - 0.19, v - 0.5, 0.04);
    const color = weather(mix(rgb(groundHex), rgb(inkHex), ink), u, v, noise, ramp(edge, 0.1, 0) - 0.5);
    return { color, relief: 3 * screw + 3 * ramp(edge, 0, 0.04) };
  };
}
