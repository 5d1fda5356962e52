import { Random } from "guff";
import { Box3, Vector3 } from "three";
import { expect, test } from "vitest";
import { BspLevel } from "../../src/quake3/level/level.js";
import { buildLevel } from "../support/levels.js";

test("short traces around one place give exactly what the whole tree gives", () => {
  const random = new Random(1);
  // On a coarse grid many faces coincide, so the order of the search decides which one is hit.
  const brushes = Array.from({ length: 400 }, (_, index) => {
    const min = [0, 1, 2].map(() => 32 * random.integer(-8, 8));
    return { min, max: min.map((low) => low + 32 * random.integer(1, 2)), surfaceFlags: index };
  });
  const bsp = buildLevel({ brushes });
  const [level, plain] = [1, 2].map(() => new BspLevel({ bsp, path: "heap.bsp" }));
  plain.collision.nearby = undefined;

  const within = (reach) => new Vector3(...[0, 1, 2].map(() => random.float(-reach, reach)));
  let hits = 0;
  for (let place = 0; place < 300; place++) {
    // The largest box has more near it than is kept.
    const half = place % 30 === 0 ? 7 : 0.4;
    const box = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(2, 2, 2).multiplyScalar(half));
    const from = within(9);
    for (let step = 0; step < 12; step++) {
      const to = within(0.24).add(from);
      const hit = level.traceBox(from, to, box);
      expect(hit).toEqual(plain.traceBox(from, to, box));
      if (hit.fraction < 1 && !hit.startSolid) hits++;
      from.copy(hit.point);
    }
  }
  expect(hits).toBeGreaterThan(50);
});
