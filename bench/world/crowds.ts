import { Box3, BufferAttribute, BufferGeometry, Line3, Vector3 } from "three";
import { MeshBVH, SAH } from "three-mesh-bvh";
import { t } from "../../src/components/types/t.js";
import { Random } from "../../src/core/random.js";
import { partsOf } from "../../src/game/worlds.js";
import { toWorld } from "../../src/level/map-units.js";
import { bspKind } from "../../src/quake3/bsp-kind.js";
import { openFiles } from "../../src/toolkit/files/open-files.js";
import { prepareLevel, startWorld } from "../../src/world/build-world.js";
import { defineEntity } from "../../src/world/define-entity.js";
import type { Arena } from "./arena.js";

export interface Crowd {
  readonly tick: () => void;
  readonly walkers: readonly { readonly position: Vector3 }[];
}

/** The chance, in each tick, that a walker takes a new heading. */
const RESTLESS = 1 / 60;
const EFFORT = 0.4;
const STEP = 1 / 60;

const Wanderer = defineEntity({
  name: "wanderer",
  body: { box: new Box3(new Vector3(-0.45, -0.75, -0.45), new Vector3(0.45, 1, 0.45)), solid: true },
  data: { bumps: t.integer() },
  tick(self, step) {
    const { world } = self;
    if (world.random.chance(RESTLESS)) self.yaw = world.random.float(-Math.PI, Math.PI);
    world.walk(self, { move: self.forward().multiplyScalar(EFFORT) }, step);
  },
  touch(self) {
    self.data.bumps++;
  },
});

/** Solid walkers that climb steps, block one another and hear of each touch. */
export async function guffCrowd({ level, starts }: Arena): Promise<Crowd> {
  const prepared = await prepareLevel(await openFiles([]), { level, kind: bspKind }, partsOf({}));
  const world = startWorld(prepared, { players: 0 });
  const walkers = starts.map((position, index) => world.spawn(Wanderer, { position, yaw: index }));
  return { tick: () => world.tick(), walkers };
}

/**
 * The usual way in plain three.js: capsules pushed out of the level's triangles with three-mesh-bvh's `shapecast`.
 * It does less: they pass through one another, climb no steps and touch nothing.
 */
export function peerCrowd({ level, starts }: Arena): Crowd {
  const { faces, indices, vertices } = level.bsp;
  const corners = faces.flatMap(({ firstIndex, indexCount, firstVertex }) =>
    [...indices.subarray(firstIndex, firstIndex + indexCount)].flatMap((index) => {
      const [x, y, z] = vertices.positions.subarray((firstVertex + index) * 3);
      return toWorld(x, y, z).toArray();
    }),
  );
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(corners), 3));
  const tree = new MeshBVH(geometry, { strategy: SAH });

  const radius = 0.45;
  const random = new Random();
  const walkers = starts.map((start, index) => ({ position: start.clone(), yaw: index, fall: 0 }));
  const [axis, box, onWall, onAxis] = [new Line3(), new Box3(), new Vector3(), new Vector3()];
  const cast: Parameters<MeshBVH["shapecast"]>[0] = {
    intersectsBounds: (bounds) => bounds.intersectsBox(box),
    intersectsTriangle(triangle) {
      const depth = radius - triangle.closestPointToSegment(axis, onWall, onAxis);
      if (depth <= 0) return;
      const way = onAxis.sub(onWall).setLength(depth);
      axis.start.add(way);
      axis.end.add(way);
    },
  };

  function tick(): void {
    for (const walker of walkers) {
      const { position } = walker;
      if (random.chance(RESTLESS)) walker.yaw = random.float(-Math.PI, Math.PI);
      walker.fall += 25 * STEP;
      position.x -= Math.sin(walker.yaw) * 10 * EFFORT * STEP;
      position.y -= walker.fall * STEP;
      position.z -= Math.cos(walker.yaw) * 10 * EFFORT * STEP;
      axis.set(position, position).start.y -= 0.3;
      axis.end.y += 0.55;
      box.set(axis.start, axis.end).expandByScalar(radius);
      tree.shapecast(cast);
      if (axis.start.y + 0.3 > position.y) walker.fall = 0;
      position.copy(axis.start).y += 0.3;
    }
  }
  return { tick, walkers };
}
