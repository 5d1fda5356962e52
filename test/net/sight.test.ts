import { expect, test } from "vitest";
import { Random } from "../../src/core/random.js";
import { Clusters, Sight } from "../../src/net/replication/sight.js";

test.each([1, 4, 11])("with rows of %i bytes, sight follows each bit, and sees what no row tells of", (rowBytes) => {
  const random = new Random(rowBytes);
  const count = rowBytes * 8;
  const rows = Uint8Array.from({ length: count * rowBytes }, () => 1 << random.integer(0, 7));
  const seenFrom = (from) => (from < count ? rows.subarray(from * rowBytes, (from + 1) * rowBytes) : undefined);
  const sees = (from, to) => from >= count || to >= count || (seenFrom(from)![to >> 3] & (1 << (to & 7))) !== 0;
  const some = (least) => Array.from({ length: random.integer(least, 3) }, () => random.integer(0, count + 1));
  const sight = new Sight();
  for (let look = 0; look < 300; look++) {
    const [from, to] = [some(0), some(1)];
    sight.lookFrom({ visibility: { seenFrom } } as any, new Clusters(from));
    const isSeen = from.length === 0 || from.some((eye) => to.some((cluster) => sees(eye, cluster)));
    expect(sight.seesAny(new Clusters(to))).toBe(isSeen);
  }
});
