import { expect, test } from "vitest";
import { attempt, bytesOf } from "./target.js";
import { TARGETS } from "./targets.js";

const SEEDS = 40;
/** For those that take long over each input. `npm run fuzz` tries thousands. */
const FEWER_SEEDS = {
  config: 2,
  font: 6,
  compressedGlb: 8,
  glbLevel: 6,
  gltfLevel: 15,
  prefab: 6,
  compiler: 6,
  map: 15,
  bsp: 15,
  entities: 15,
  wiring: 6,
  host: 10,
  client: 10,
};

test.each(Object.keys(TARGETS))(
  "%s reads its samples, and gives a result or a GuffError for damaged ones",
  async (name) => {
    const target = await TARGETS[name]();
    for (const [index, sample] of target.samples.entries()) await target.read(bytesOf(sample), index);

    const faults = [];
    for (let seed = 0; seed < (FEWER_SEEDS[name] ?? SEEDS); seed++) {
      await attempt(target, seed).catch((error) => faults.push({ seed, error }));
    }
    expect(faults).toEqual([]);
  },
);
