import { json as jsonFormat, load, save } from "guff/persistence";
import { decodeText } from "../../../src/core/text.js";
import { readLayout, writeLayout } from "../../../src/editor/file/layout-text.js";
import { continueWorld, loadWorld, playReplay } from "../../../src/game/worlds.js";
import { openFiles } from "../../../src/node/open-files.js";
import { writeDocument } from "../../../src/world/saves/document.js";
import { saveWorld } from "../../../src/world/saves/save-world.js";
import { emptyManager } from "../../persistence/graphs.js";
import { entities, playTo, yard } from "../../world/saves/yard.js";
import { mutateBytes, mutateJson, mutateText, type Mutation } from "../mutations.js";
import { ownFile, type Target } from "../target.js";
import * as belfry from "../../world/saves/version-1.js";

function graphTarget(extension: string, mutate: Mutation): Target {
  return {
    samples: [ownFile(`test/fixtures/graph-v1.${extension}`)],
    mutate,
    async read(bytes) {
      const manager = emptyManager();
      await load(manager, bytes);
      for (let tick = 0; tick < 60; tick++) manager.tick();
      await save(manager, jsonFormat);
    },
  };
}

/** Most of a database is empty pages, where damage shows nothing. */
const mutatePages: Mutation = (sample, random) => {
  const bytes = new Uint8Array(sample);
  const at = random.pick([0, ...[...bytes.keys()].filter((index) => bytes[index] !== 0)]);
  const piece = bytes.subarray(at, at + 16);
  piece.set(mutateBytes(piece, random).subarray(0, piece.length));
  return random.chance(0.1) ? mutateBytes(sample, random) : bytes;
};

export const json = () => graphTarget("json", mutateJson);
export const xml = () => graphTarget("xml", mutateText);
export const cbor = () => graphTarget("cbor", mutateBytes);
export const sqlite = () => graphTarget("sqlite", mutatePages);

export async function world(): Promise<Target> {
  const files = await openFiles([yard()]);
  const played = await loadWorld(files, "yard", { entities });
  playTo(played, 50);
  return {
    samples: [await saveWorld(played)],
    mutate: mutateJson,
    async read(bytes) {
      const continued = await continueWorld(files, bytes, { entities });
      for (let tick = 0; tick < 4; tick++) continued.tick();
      await saveWorld(continued);
    },
  };
}

export async function replay(): Promise<Target> {
  const files = await openFiles(belfry.sources);
  return {
    samples: [ownFile("test/fixtures/replay-v1.json")],
    mutate: mutateJson,
    read: (bytes) => playReplay(files, bytes, { entities: belfry.entities }),
  };
}

export function wiring(): Target {
  const level = yard();
  const wire = { from: "door", output: "state", to: "later", input: "trigger" };
  const parts = { count: { type: "logic_counter", config: { count: 1 } }, relay: { type: "target_relay" } };
  const changes = {
    composites: [{ name: "Lock", parts, inputs: { add: ["count.add"] }, config: { count: ["count.count"] } }],
    remove: ["nobody"],
    move: { later: { position: [1, 2, 3], yaw: 90 } },
    add: { lock: { type: "Lock", position: [0, 1, 0], pitch: 5 } },
    config: { door: { speed: 4, wait: 1 } },
    disconnect: [wire],
    connect: [{ ...wire, when: "open", delay: 0.1 }],
  };
  return {
    samples: [writeDocument("wiring", changes)],
    mutate: mutateJson,
    async read(bytes) {
      using files = await openFiles([level, { "maps/yard.wiring.json": bytes }]);
      const wired = await loadWorld(files, "yard", { entities });
      playTo(wired, 4);
    },
  };
}

export const layout = (): Target => ({
  samples: [writeLayout({ nodes: { 1: { x: 1, y: 2 } }, composites: { Panel: { button: { x: 3, y: 4 } } } })],
  mutate: mutateJson,
  read(bytes) {
    const places = readLayout(decodeText(bytes));
    return places && JSON.parse(writeLayout(places));
  },
});
