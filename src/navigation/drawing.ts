/** Meshes, links and paths, as the editor's panel and `guff shot` show them. */
import type { DebugPen, Vec3 } from "../world/public.js";
import { between, flatDistance, type LinkKind, type Polygon } from "./mesh.js";
import type { Navigator } from "./navigator.js";
import type { Traveller } from "./traveller.js";

const GROUND = { plain: 0x20c0a0, wet: 0x3060ff, low: 0x806080, moving: 0xffa020 };
const LINKS: Readonly<Record<LinkKind, number>> = {
  drop: 0xc0c0c0,
  jump: 0x70ff40,
  ladder: 0xd08040,
  swim: 0x60b0ff,
  pad: 0xff40ff,
  teleporter: 0xa070ff,
  lift: 0xffa020,
};
const OUTLINE = 0x106050;
const PATH = 0xffff00;
/** In metres above the floor, since a mesh's heights are rough. */
const HOVER = 0.2;
const ARC_PARTS = 6;

export function drawMesh(pen: DebugPen, navigator: Navigator): void {
  const lower = lowering(navigator);
  for (const polygon of navigator.mesh.polygons) {
    const corners = polygon.corners.map(lower);
    const color = colorOf(polygon);
    pen.fill(corners, color);
    for (const [edge, neighbour] of polygon.neighbours.entries()) {
      if (neighbour && neighbour.index < polygon.index) continue;
      pen.line(corners[edge], corners[(edge + 1) % corners.length], neighbour ? OUTLINE : color);
    }
  }
  for (const { kind, start, end } of navigator.mesh.links) drawArc(pen, lower(start), lower(end), LINKS[kind]);
}

export function drawRoute(pen: DebugPen, { plan, entity, journey, navigator }: Traveller): void {
  if (!plan) return;
  const path = navigator.pathOf(entity.position, plan, plan.end, journey.next);
  for (let at = 1; at < path.length; at++) {
    if (path[at - 1].link) drawArc(pen, path[at - 1], path[at], PATH);
    else pen.line(path[at - 1], path[at], PATH);
  }
}

/** An arc, with a short upright stroke where it ends. */
function drawArc(pen: DebugPen, from: Vec3, to: Vec3, color: number): void {
  const bulge = Math.min(2, flatDistance(from, to) / 4) + Math.abs(to.y - from.y) / 4;
  const pointAt = (part: number): Vec3 => {
    const { x, y, z } = between(from, to, part);
    return { x, y: y + 4 * bulge * part * (1 - part), z };
  };
  for (let part = 0; part < ARC_PARTS; part++)
    pen.line(pointAt(part / ARC_PARTS), pointAt((part + 1) / ARC_PARTS), color);
  pen.line(to, { ...to, y: to.y + 0.4 }, color);
}

/** From a body's position down to the floor. */
function lowering({ box }: Navigator): (point: Vec3) => Vec3 {
  return ({ x, y, z }) => ({ x, y: y + box.min.y + HOVER, z });
}

function colorOf({ gate, deck, isLow, isWet }: Polygon): number {
  if (gate || deck) return GROUND.moving;
  if (isLow) return GROUND.low;
  return isWet ? GROUND.wet : GROUND.plain;
}
