import { Vector3 } from "three";
import { describe, expect, it } from "vitest";
import type { Triple } from "../../src/quake3/formats/bsp.js";
import { Contents } from "../../src/level/flags.js";
import { BspLevel } from "../../src/quake3/level/level.js";
import { Movement } from "../../src/level/walker/movement.js";
import { toMap, toWorld } from "../../src/level/map-units.js";
import { type WalkCommand, WalkerState } from "../../src/level/walker/walker-state.js";
import { Walker } from "../../src/level/walker/walker.js";
import { type BrushPlan, buildLevel, type PatchPlan, room } from "../support/levels.js";
import { fits, walkAtRandom } from "../support/random-walk.js";

const STEP = 1 / 60;
const STILL = { move: new Vector3() };
const EAST = { move: new Vector3(1, 0, 0) };
/** The height of a walker that stands on the floor. */
const STANDING = 24.125;

function levelOf(brushes: BrushPlan[], patches: PatchPlan[] = []): BspLevel {
  const entities = [{ classname: "info_player_start", origin: "0 0 24" }];
  const walls = room([-512, -512, 0], [1024, 512, 1024]);
  return new BspLevel({ bsp: buildLevel({ brushes: [...walls, ...brushes], patches, entities }), path: "test.bsp" });
}

function walkerIn(brushes: BrushPlan[], at: Triple = [0, 0, 24], patches?: PatchPlan[]): Walker {
  const walker = new Walker(levelOf(brushes, patches), { position: toWorld(...at) });
  walker.walk(STILL, STEP);
  return walker;
}

/** Where each tick ended, in map units. */
function run(walker: Walker, command: WalkCommand, ticks: number, step = STEP) {
  return Array.from({ length: ticks }, () => {
    walker.walk(command, step);
    const { x, y, z } = toMap(walker.position);
    return { x, y, z, eye: toMap(walker.eye()).z, onGround: walker.onGround };
  });
}

const block = (from: number, height: number): BrushPlan => ({ min: [from, -512, 0], max: [1024, 512, height] });
const ramp = (foot: number, top: number, height: number): BrushPlan => ({
  points: [-512, 512].flatMap((y): Triple[] => [
    [foot, y, 0],
    [top, y, 0],
    [top, y, height],
  ]),
});
const hump: PatchPlan = {
  rows: [-256, 0, 256].map((y): Triple[] => [
    [64, y, 0],
    [256, y, 160],
    [448, y, 0],
  ]),
};
const highest = (path: { z: number }[]) => Math.max(...path.map(({ z }) => z));
const speedOf = (walker: Walker) => toMap(walker.velocity).length();

describe("a walker", () => {
  it("runs at 320 units a second, no faster for a long command, and stops dead", () => {
    const walker = walkerIn([]);
    run(walker, { move: new Vector3(3, 0, 3) }, 30);
    expect(speedOf(walker)).toBeCloseTo(320, 6);
    run(walker, { move: new Vector3(0.1, 0, 0) }, 90);
    expect(speedOf(walker)).toBeCloseTo(32, 1);
    run(walker, STILL, 30);
    expect(speedOf(walker)).toBe(0);
  });

  it.each([30, 60, 125])("jumps 45.6 units at %i Hz, once for each press", (rate) => {
    const path = run(walkerIn([]), { ...STILL, jump: true }, rate * 2, 1 / rate);
    expect(highest(path) - STANDING).toBeCloseTo(45.56, 0);
    expect(path.slice(rate).every(({ onGround }) => onGround)).toBe(true);
  });

  it("steps up 18 units but not 19", () => {
    expect(run(walkerIn([block(64, 18)]), EAST, 60).at(-1)!.z).toBeCloseTo(STANDING + 18, 6);
    expect(run(walkerIn([block(64, 19)]), EAST, 60).at(-1)!.x).toBeCloseTo(48.875, 6);
  });

  it("takes stairs both ways at full speed, on the ground, with a smooth eye", () => {
    const walker = walkerIn([1, 2, 3, 4, 5, 6].map((stair) => block(100 + stair * 24, stair * 16)));
    const up = run(walker, EAST, 70);
    expect(up.at(-1)!.x).toBeCloseTo(run(walkerIn([]), EAST, 70).at(-1)!.x, 6);
    const path = [...up, ...run(walker, { move: new Vector3(-1, 0, 0) }, 90)];
    expect([highest(path), path.at(-1)!.z]).toEqual([expect.closeTo(STANDING + 96), expect.closeTo(STANDING)]);
    expect(path.every(({ onGround }) => onGround)).toBe(true);
    expect(Math.max(...path.slice(1).map(({ eye }, tick) => Math.abs(eye - path[tick].eye)))).toBeLessThan(8);
  });

  it("climbs a gentle slope and stands on it, but not a steep one", () => {
    const walker = walkerIn([ramp(32, 432, 300)]);
    const end = run(walker, EAST, 60).at(-1)!;
    expect(end.z).toBeGreaterThan(150);
    expect(speedOf(walker)).toBeCloseTo(320, 3);
    const rest = run(walker, STILL, 120);
    expect(rest[119].x).toBe(rest[60].x);
    expect(highest(run(walkerIn([ramp(32, 232, 300)]), EAST, 120))).toBeCloseTo(STANDING, 6);
  });

  it("crosses a curve without a snag", () => {
    const path = run(walkerIn([], [0, 0, 24], [hump]), EAST, 120);
    expect(highest(path)).toBeCloseTo(STANDING + 80, 0);
    expect(path.every(({ onGround }) => onGround)).toBe(true);
    expect(Math.min(...path.slice(20).map(({ x }, tick) => x - path[tick + 19].x))).toBeGreaterThan(3.5);
  });

  it("slides along a slanted wall", () => {
    const wall = {
      points: [0, 200].flatMap((z): Triple[] => [
        [0, -100, z],
        [900, 400, z],
        [900, -100, z],
      ]),
    };
    const end = run(walkerIn([wall]), EAST, 120).at(-1)!;
    expect(end.x).toBeGreaterThan(450);
    expect(end.y).toBeGreaterThan(170);
  });

  it("can jump out from between two steep slopes", () => {
    const walker = walkerIn([ramp(0, 100, 300), ramp(0, -100, 300)], [5, 0, 200]);
    const wedged = run(walker, STILL, 90).at(-1)!;
    expect(wedged.onGround).toBe(true);
    expect(highest(run(walker, { ...STILL, jump: true }, 30))).toBeGreaterThan(wedged.z + 40);
  });

  it("crouches under a beam, and stands only once past it", () => {
    const walker = walkerIn([{ min: [32, -512, 48], max: [128, 512, 200] }]);
    expect(run(walker, EAST, 30).at(-1)!.x).toBeCloseTo(16.875, 6);
    run(walker, { ...EAST, crouch: true }, 40);
    expect(run(walker, STILL, 30).at(-1)!.eye).toBeCloseTo(STANDING + 12, 1);
    expect(walker.crouching).toBe(true);
    run(walker, EAST, 120);
    expect(walker.crouching).toBe(false);
  });

  it("sinks slowly, swims up, and climbs onto a bank", () => {
    const water: BrushPlan = { min: [-512, -512, 0], max: [200, 512, 200], contents: Contents.water };
    const walker = walkerIn([water, block(200, 216)], [0, 0, 100]);
    expect(run(walker, STILL, 60).at(-1)!.z).toBeCloseTo(65, -1);
    expect(walker.swimming).toBe(true);
    run(walker, STILL, 120);
    expect(run(walker, { ...STILL, jump: true }, 180).at(-1)!.eye).toBeGreaterThan(200);
    expect(run(walker, EAST, 180).at(-1)!.z).toBeCloseTo(STANDING + 216, 6);
  });

  it("is thrown by a change of velocity, and hits a thin wall at any speed", () => {
    const walker = walkerIn([{ min: [500, -512, 0], max: [501, 512, 1024] }]);
    walker.velocity.set(5000, 10, 0);
    expect(run(walker, STILL, 5).at(-1)).toMatchObject({ x: expect.closeTo(484.875), onGround: false });
  });

  it("flies through walls in noclip, and frees itself afterwards", () => {
    const level = levelOf([{ min: [100, -512, 0], max: [400, 512, 1024] }]);
    const walker = new Walker(level, level.spawns[0]);
    walker.noclip = true;
    expect(run(walker, { move: new Vector3(0.8, 0.6, 0) }, 30).at(-1)!.x).toBeGreaterThan(130);
    expect(fits(level, walker)).toBe(false);
    walker.noclip = false;
    expect(run(walker, STILL, 1)[0].x).toBeLessThan(85);
    expect(fits(level, walker)).toBe(true);
  });

  it("interpolates its eye between ticks, but not across a teleport", () => {
    const walker = walkerIn([]);
    const [before, after] = run(walker, EAST, 10).slice(-2);
    expect(toMap(walker.eye(0.5)).x).toBeCloseTo((before.x + after.x) / 2, 9);
    walker.teleport(toWorld(300, 0, 100));
    expect(walker.eye(0)).toEqual(toWorld(300, 0, 126));
  });

  it("moves by its state and commands alone", () => {
    const level = levelOf([block(300, 16)], [hump]);
    const walker = new Walker(level, level.spawns[0]);
    const state = new WalkerState();
    state.position.copy(walker.position);
    for (let tick = 0; tick < 200; tick++) {
      const command = { ...EAST, jump: tick % 50 > 40 };
      walker.walk(command, STEP);
      new Movement(level).advance(state, command, STEP);
    }
    expect(walker).toMatchObject(Object.fromEntries(Object.entries(state)));
  });

  it.each([1, 2, 3])("stays out of solid on random walk %i", (seed) => {
    const level = levelOf([ramp(-64, -300, 400), ramp(500, 800, 150), block(800, 150)], [hump]);
    const { faults, distance, longestHang } = walkAtRandom(level, seed, 5000);
    expect([faults, longestHang]).toEqual([[], 0]);
    expect(distance).toBeGreaterThan(300);
  });

  it("refuses what is not finite, and is unharmed", () => {
    const walker = walkerIn([]);
    const refusal = expect.objectContaining({ code: "bad-argument" });
    expect(() => walker.walk({ move: new Vector3(NaN, 0, 0) }, STEP)).toThrow(refusal);
    expect(() => walker.walk(EAST, -1)).toThrow(refusal);
    expect(() => walker.teleport(new Vector3(0, Infinity, 0))).toThrow(refusal);
    expect(() => new Walker(levelOf([]), undefined!)).toThrow(refusal);
    expect(run(walker, STILL, 1)[0]).toMatchObject({ x: 0, z: expect.closeTo(STANDING) });
  });
});
