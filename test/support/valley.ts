import { readFileSync } from "node:fs";
import { hashWorld, loadWorld, Recorder } from "../../src/entry/guff.js";
import { writeGlb } from "../../src/node/gltf/gltf-file.js";
import { splitGltf } from "../../src/toolkit/models/formats/gltf.js";

/** Blender's export of `fixtures/blender/valley.py`. The player starts at z = 10, and faces the cabin's door at z = -2. */
export const VALLEY = new Uint8Array(readFileSync(new URL("../fixtures/blender/valley.glb", import.meta.url)));

/** The valley after `edit(json, node)` has changed it. `node` finds one by its name. */
export function editedValley(edit, valley: Uint8Array = VALLEY): Uint8Array {
  const { json, binary } = splitGltf(valley, "valley.glb") as any;
  edit(json, (name) => json.nodes.find((node) => node.name === name));
  return writeGlb(json, binary);
}

/** The valley as a .gltf, whose buffer and first image are files of their own. */
export function separateValley(edit = (_json) => {}): Record<string, Uint8Array | string> {
  const { json, binary } = splitGltf(VALLEY, "valley.glb") as any;
  const { byteOffset, byteLength } = json.bufferViews[json.images[0].bufferView];
  json.buffers[0].uri = "valley.bin";
  json.images[0] = { uri: "art/long%20grass.png" };
  edit(json);
  return {
    "maps/valley.gltf": JSON.stringify(json),
    "maps/valley.bin": binary,
    "maps/art/long grass.png": binary.subarray(byteOffset, byteOffset + byteLength),
  };
}

/** Walks through the door to the prize, and then back out, jumping and turning. */
export async function walkValley(files, map) {
  using world = await loadWorld(files, map, { seed: 1 });
  const recorder = new Recorder();
  recorder.follow(world);
  for (let tick = 0; tick < 180; tick++) world.tick({ moveY: 1 });
  const inCabin = { door: world.find("door").state, z: world.player.position.z };
  for (let tick = 0; tick < 200; tick++) {
    world.tick({ moveY: -1, turnYaw: tick > 80 ? 0.01 : 0, down: tick % 50 === 0 ? ["jump"] : [] });
  }
  const { level, warnings } = world;
  return {
    inCabin,
    warnings,
    levelHash: level.hash,
    hash: hashWorld(world),
    replay: new TextDecoder().decode(recorder.bytes()),
  };
}
