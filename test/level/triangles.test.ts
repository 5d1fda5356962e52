import { Box3, BoxGeometry, type BufferGeometry, Matrix4, Quaternion, Ray, Triangle, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random.js";
import { Contents } from "../../src/level/flags.js";
import { buildModel } from "../../src/level/triangles/build-model.js";
import { readTriangle } from "../../src/level/triangles/geometry.js";
import { TriangleLevel } from "../../src/level/triangles/triangle-level.js";
import { Walker } from "../../src/level/walker/walker.js";
import { walkAtRandom } from "../support/random-walk.js";
import { terrain } from "../support/scenes.js";
import { at, cube } from "../support/worlds.js";

const GAP = 1 / 256;

function solid(geometry: BufferGeometry, matrix = new Matrix4(), form = "surface"): any {
  const mesh = { positions: geometry.attributes.position.array, indices: Uint32Array.from(geometry.index.array) };
  return { form, matrix, pieces: [{ geometry: mesh, contents: Contents.solid, surfaceFlags: 0, texture: "" }] };
}

function levelOf(...solids) {
  const entities = [{}, { classname: "info_player_start", origin: "0 0 6" }];
  return new TriangleLevel({ path: "test", entities, models: [buildModel(solids)] });
}

const moved = (x, y, z) => new Matrix4().makeTranslation(x, y, z);
const turned = (axis, angle) => new Matrix4().makeRotationAxis(axis.normalize(), angle);

function walk(level, from, move, ticks, each = (_walker, _tick) => {}) {
  const walker = new Walker(level, { position: from });
  for (let tick = 0; tick < 30; tick++) walker.walk({ move: at(0, 0, 0) }, 1 / 60);
  for (let tick = 0; tick < ticks; tick++) {
    walker.walk({ move }, 1 / 60);
    each(walker, tick);
  }
  return walker;
}

describe("among tumbled boxes, mirrored and unevenly scaled", () => {
  const random = new Random(1);
  const point = (reach) => at(random.float(-reach, reach), random.float(-reach, reach), random.float(-reach, reach));
  const tumbled = () => new Matrix4().compose(point(6), new Quaternion(...point(1), 0.5).normalize(), point(3));
  const level = levelOf(...Array.from({ length: 30 }, () => solid(new BoxGeometry(), tumbled())));
  const mesh = level.triangles();
  const triangles = Array.from(mesh.contents, (_, index) => readTriangle(mesh, index, new Triangle()));
  const distanceTo = (place) =>
    Math.min(...triangles.map((each) => each.closestPointToPoint(place, at()).distanceTo(place)));
  const meetsBox = (place, half) => triangles.some((each) => cube(half).translate(place).intersectsTriangle(each));

  test("a ray stops a gap before the triangle that three.js finds first", () => {
    let hits = 0;
    for (let count = 0; count < 300; count++) {
      const [from, to] = [point(8), point(8)];
      const ray = new Ray(from, to.clone().sub(from).normalize());
      const distances = triangles.map(({ a, b, c }) => ray.intersectTriangle(a, b, c, false, at())?.distanceTo(from));
      const nearest = Math.min(...distances.filter((each) => each <= from.distanceTo(to)));
      const { fraction, point: end, normal } = level.traceRay(from, to);
      expect(fraction < 1).toBe(nearest < Infinity);
      if (fraction === 1 || fraction === 0) continue;
      expect(end.sub(ray.at(nearest, at())).dot(normal)).toBeCloseTo(GAP, 9);
      hits++;
    }
    expect(hits).toBeGreaterThan(50);
  });

  test.each([
    ["sphere", (from, to) => level.traceSphere(from, to, 0.4), (place, more) => distanceTo(place) <= 0.4 + more],
    ["box", (from, to) => level.traceBox(from, to, cube(0.4)), (place, more) => meetsBox(place, 0.4 + more)],
  ])("a %s passes through nothing, and stops only beside something", (_name, trace, meets) => {
    let hits = 0;
    for (let count = 0; count < 120; count++) {
      const [from, to] = [point(8), point(8)];
      const { startSolid, fraction, point: end, normal } = trace(from, to);
      expect(startSolid).toBe(meets(from, 0));
      if (startSolid) continue;
      for (let step = 1; step <= 12; step++) expect(meets(from.clone().lerp(end, step / 12), 0)).toBe(false);
      if (fraction === 1) continue;
      expect(meets(end, 0.03)).toBe(true);
      expect(normal.dot(to.sub(from))).toBeLessThan(0);
      hits++;
    }
    expect(hits).toBeGreaterThan(30);
  });
});

test("no ray slips between two triangles, or between two tiles", () => {
  const level = levelOf(solid(terrain(8, 8)), solid(terrain(8, 5), moved(8, 0, 0)));
  for (let x = -4; x <= 12; x += 0.5) {
    for (let z = -4; z <= 4; z += 0.5) expect(level.traceRay(at(x, 1, z), at(x, -1, z)).normal.y).toBe(1);
  }
});

test("a closed solid has an inside, also where a point lies under its edges and corners", () => {
  const level = levelOf(solid(new BoxGeometry(4, 4, 4, 4, 4, 4), new Matrix4().makeScale(-1, 1, 1), "convex"));
  for (const x of [-1, 0, 0.5])
    for (const z of [-1, 0, 0.5]) expect(level.contentsAt(at(x, 0, z))).toBe(Contents.solid);
  expect(level.contentsAt(at(0, -3, 0))).toBe(0);
  const [hull] = level.hulls();
  expect(hull.planes.map((plane) => plane.distanceToPoint(at(0, 0, 0)))).toEqual(Array(6).fill(-2));
  expect(level.traceBox(at(0, 0, 0), at(1, 0, 0), cube(0.1))).toMatchObject({ allSolid: true, fraction: 0 });
  expect(level.traceSphere(at(2, 0, 0), at(9, 0, 0), 0.5)).toMatchObject({ startSolid: true, fraction: 1 });
});

describe("a walker catches on no seam", () => {
  const far = moved(700, 0, -900);
  test.each([0, 0.2, 0.6])("of a floor that is tilted by %d, far from the origin", (tilt) => {
    const level = levelOf(solid(terrain(60, 70), turned(at(1, 0, 0.4), tilt).premultiply(far)));
    const stumbles = [];
    for (let heading = 0; heading < 6.2; heading += 0.7) {
      walk(level, at(700, 1.6, -900), at(Math.cos(heading), 0, Math.sin(heading)), 150, (walker, tick) => {
        if (tick > 40 && !(walker.onGround && walker.velocity.length() > 9.9)) stumbles.push([heading, tick]);
      });
    }
    expect(stumbles).toEqual([]);
  });

  test.each([0, 0.3, 0.6, 1])("of a wall of tiles that is turned by %d, at any angle to it", (angle) => {
    const turn = turned(at(0, 1, 0), angle).premultiply(far);
    const tile = (index) =>
      solid(new BoxGeometry(1, 3, 1, 2, 3, 1), turn.clone().multiply(moved(index - 5, 1.5, -1.3)));
    const level = levelOf(solid(terrain(100, 1), far), ...Array.from({ length: 45 }, (_, index) => tile(index)));
    for (const into of [0.005, 0.05, 0.3, 0.7]) {
      const move = at(1, 0, -into).transformDirection(turn);
      const along = at(1, 0, 0).transformDirection(turn);
      let least = 0;
      walk(level, at(0, 1, -0.1).applyMatrix4(turn), move, 180, ({ velocity }, tick) => {
        if (tick === 60) least = velocity.dot(along) * 0.9;
        if (tick >= 60) expect(velocity.dot(along)).toBeGreaterThan(Math.max(5, least));
      });
    }
  });

  test("under a sphere that rolls a gap above it", () => {
    const level = levelOf(solid(terrain(20, 31)));
    const { point } = level.traceSphere(at(-9, 2, -8), at(-9, 0, -8), 0.5);
    expect(point.y).toBeCloseTo(0.5 + GAP, 6);
    expect(level.traceSphere(point, at(9, point.y, 7), 0.5).fraction).toBe(1);
  });
});

test("a walker climbs stairs and gentle slopes, and no cliff", () => {
  const steps = Array.from({ length: 12 }, (_, step) =>
    solid(new BoxGeometry(0.3, 0.2, 4), moved(2 + step * 0.3, 0.1 + step * 0.2, 0)),
  );
  const landing = solid(new BoxGeometry(20, 0.2, 4), moved(15.4, 2.3, 0));
  const stairs = levelOf(solid(terrain(60, 3)), ...steps, landing);
  expect(walk(stairs, at(0, 1, 0), at(1, 0, 0), 60).position.y).toBeCloseTo(2.4 + 0.75, 1);

  const heightOn = (slope) => {
    const level = levelOf(solid(terrain(60, 60, (x) => Math.max(0, x - 2) * slope)));
    return walk(level, at(0, 1, 0), at(1, 0, 0.2), 120).position.y;
  };
  expect(heightOn(0.9)).toBeGreaterThan(9);
  expect(heightOn(1.5)).toBeLessThan(1.5);
});

test("random input never takes a walker through rough ground", () => {
  const random = new Random(2);
  const hills = (x, z) => 2 * Math.sin(x / 3) * Math.cos(z / 4) + random.float(0, 0.6) + (x * x + z * z) ** 2 / 40_000;
  const { faults, distance, longestHang } = walkAtRandom(levelOf(solid(terrain(70, 90, hills))), 3, 4000);
  expect(faults).toEqual([]);
  expect(distance).toBeGreaterThan(200);
  expect(longestHang).toBeLessThan(3);
});

test("many triangles in one place, and none at all, make a tree too", () => {
  const heap = levelOf(...Array.from({ length: 500 }, () => solid(terrain(2, 1))));
  expect(heap.traceRay(at(0.3, 1, 0), at(0.3, -1, 0)).point.y).toBeCloseTo(GAP);
  const empty = levelOf();
  expect(empty.traceBox(at(0, 1, 0), at(0, -1, 0), cube(1)).fraction).toBe(1);
  expect(empty.bounds).toEqual(new Box3(new Vector3(), new Vector3()));
});
