import { PerspectiveCamera, Vector3 } from "three";
import { expect, onTestFinished, test } from "vitest";
import { defineComponent, t } from "guff/components";
import { loadWorld, openFiles } from "guff/quake3";
import { createSession } from "../../../src/editor/model/create-session.js";
import { WireView, wireSpans } from "../../../src/editor/panel/wire-view.js";
import { levelBytes, room } from "../../support/levels.js";

const Pass = defineComponent({
  name: "Pass",
  inputs: { in: t.signal() },
  outputs: { out: t.signal() },
  on: { in() {} },
});
const entities = [
  { classname: "info_player_start", origin: "0 0 25" },
  { classname: "target_delay", targetname: "first", target: "second", origin: "32 0 32" },
  { classname: "target_delay", targetname: "second", origin: "-32 0 32" },
  { classname: "target_delay", targetname: "third", origin: "0 32 64" },
];

test("wires are drawn between entities, through what has no place, and follow edits and moves", async () => {
  const bsp = levelBytes({ brushes: room([-64, -64, 0], [64, 64, 128]), entities });
  const world = await loadWorld(await openFiles([{ "maps/hall.bsp": bsp }]), "hall");
  const { manager } = world;
  const clock = { paused: true, pause() {}, resume() {}, step() {} };
  const session = createSession({ manager, host: { clock } });
  onTestFinished(() => session.dispose());
  const all = ["first", "second", "third"].map((name) => world.find(name));
  const nameAt = (point) => all.find(({ position }) => position.distanceTo(point) < 1e-6)?.name;
  const spans = () => wireSpans(session).map(({ from, to, selected }) => [nameAt(from), nameAt(to), selected]);
  expect(spans()).toEqual([["first", "second", false]]);

  const [{ output, input }] = manager.connections;
  const pass = manager.create(Pass);
  manager.connect<any, any, any, any>(all[1], output, pass, "in");
  manager.connect(pass, "out", pass, "in");
  manager.connect<any, any, any, any>(pass, "out", all[2], input);
  session.refresh();
  session.select([session.keyOf(pass)]);
  all[2].teleport(new Vector3(1, 1, 1));
  expect(spans()).toEqual([
    ["first", "second", false],
    ["second", "third", true],
  ]);

  const view = new WireView(session);
  const camera = new PerspectiveCamera().translateZ(9);
  (view.onBeforeRender as any)(null, null, camera);
  view.updateMatrixWorld();
  expect(view.geometry.drawRange.count).toBe(18);
  all[0].remove();
  view.updateMatrixWorld();
  expect(view.geometry.drawRange.count).toBe(9);
  view.dispose();
});
