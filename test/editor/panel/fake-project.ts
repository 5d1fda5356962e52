import { onTestFinished } from "vitest";
import { GuffError } from "guff";
import { loadWorld, openFiles } from "guff/quake3";
import { LevelEdits } from "../../../src/editor/panel/level-edits.js";
import { LevelFiles } from "../../../src/editor/panel/level-files.js";
import { LevelHost } from "../../../src/editor/panel/level-host.js";
import { levelBytes, room } from "../../support/levels.js";
import { fakeBrowser } from "../fake-browser.js";

export const WIRING = "maps/hall.wiring.json";
export const LAYOUT = "maps/hall.layout.json";
export const PLACED = [
  { classname: "info_player_start", origin: "0 0 25" },
  { classname: "target_delay", targetname: "first", target: "second" },
  { classname: "target_delay", targetname: "second" },
];
const DOORS = [200, 220].map((x) => [{ min: [x, 100, 0], max: [x + 16, 164, 64] }]);
export const levelOf = (entities) =>
  levelBytes({ brushes: room([-256, -256, 0], [256, 256, 128]), models: DOORS, entities });

/** A project in memory, where a file's text is its version, and a browser to open its level in. */
export function project(content = {}, { placed = PLACED, entities = [] } = {}) {
  const bsp = levelOf(placed);
  const texts = new Map(Object.entries(content));
  const faults = { reading: false, writing: false, answering: false };
  const browser = fakeBrowser();
  const failIf = (fails) => {
    if (fails) throw new GuffError("editor-offline", "It is down.");
  };
  const disk = {
    async read(path) {
      failIf(faults.reading);
      return {
        bytes: texts.has(path) ? Buffer.from(texts.get(path)) : undefined,
        version: texts.get(path) ?? "absent",
      };
    },
    async write(path, written, version) {
      failIf(faults.writing);
      if (version !== (texts.get(path) ?? "absent")) throw new GuffError("file-changed", path);
      texts.set(path, Buffer.from(written).toString());
      failIf(faults.answering);
      return texts.get(path);
    },
  };
  const assets = () => openFiles([{ "maps/hall.bsp": bsp, "maps/yard.bsp": bsp, ...Object.fromEntries(texts) }]);
  const load = async (map = "hall") => loadWorld(await assets(), map, { entities });

  async function openTab(running) {
    const world = running ?? (await load());
    const edits = await LevelEdits.of(world);
    const onWiring = (path) => files.wiring(path) && edits.update(files.wiring(path));
    const files = new LevelFiles({ files: disk, assets: "", storage: browser.newTab(), prefix: "draft:", onWiring });
    onTestFinished(() => files.dispose());
    await files.recover();
    /** Waits for the writes, and gives how they fared. */
    const settled = () => files.flush().then(() => files.status.get().state);
    const tab = { world, files, settled, openPanel: () => openPanel(world, files) };
    return { ...tab, ...(await tab.openPanel()) };
  }
  return { texts, faults, browser, assets, load, openTab, json: (path) => JSON.parse(texts.get(path)) };
}

async function openPanel(world, files) {
  const clock = { paused: true, pause() {}, resume() {}, step() {} };
  const reported = [];
  const level = await LevelHost.open({ world, clock, files, report: (error) => reported.push(error) });
  const { edits, graph } = level.session;
  onTestFinished(() => level.session.dispose());
  const node = (wanted) => graph.get().nodes.find(({ name }) => name === wanted);
  const setWait = (name, wait) => edits.configure(node(name).key, { wait });
  const move = (name, x, options) => edits.move(new Map([[node(name).key, { x, y: 0 }]]), options);
  return { level, graph, reported, edits, node, setWait, move, wire: () => graph.get().wires[0].key };
}
