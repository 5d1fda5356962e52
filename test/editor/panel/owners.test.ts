import { BoxGeometry, Ray } from "three";
import { expect, test } from "vitest";
import { defineEntity, State } from "guff";
import { createHeadlessGame } from "guff/node";
import { listOwners } from "../../../src/editor/panel/owners.js";
import { entitiesAlong } from "../../../src/editor/panel/picking.js";
import { at, cube, hallWorld } from "../../support/worlds.js";

test("each state is listed with what it owns now", async () => {
  class Play extends State {
    async onLoad() {
      await this.assets.custom(async () => new BoxGeometry());
      this.own(new BoxGeometry());
      this.scope.child().own(new BoxGeometry());
      this.scope.child().dispose();
      this.parent.pushState("pause");
    }
  }
  using game = await createHeadlessGame({ states: { play: Play, pause: State } });
  await game.step(1);
  const holdings = [
    { name: "BoxGeometry", count: 2 },
    { name: "custom", count: 1 },
  ];
  expect(listOwners(game.machine.root).slice(1)).toEqual([
    { name: "play", depth: 1, status: "covered", holdings },
    { name: "pause", depth: 1, status: "active", holdings: [] },
  ]);
});

test("a ray picks what is drawn before what is not, and nothing behind a solid", async () => {
  const Crate = defineEntity({ name: "crate", body: { box: cube(0.5), solid: true } });
  const Zone = defineEntity({ name: "zone", body: { box: cube(0.5) } });
  const Spot = defineEntity({ name: "spot" });
  const world = await hallWorld({ entities: [Crate, Zone, Spot] });
  const row = { around: Zone, zone: Zone, spot: Spot, crate: Crate, hidden: Crate };
  Object.entries(row).forEach(([name, type], index) => world.spawn(type, { name, position: at(2 * index, 1, 0) }));
  const picked = entitiesAlong(world, new Ray(at(0, 1, 0), at(1, 0, 0)), world.player);
  expect(picked.map(({ name }) => name)).toEqual(["crate", "zone", "spot"]);
});
