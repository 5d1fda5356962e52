import { Vector3 } from "three";
import { expect, test } from "vitest";
import { readGltfLevel } from "../../src/gltf-level/level.js";
import { riseToGround } from "../../src/level/rise-to-ground.js";
import { QUAKE_RULES } from "../../src/level/walker/rules.js";
import { editedValley } from "../support/valley.js";

const box = QUAKE_RULES.standing;

test.each([
  ["stays in the air over ground that has sunk", "Terrain", -2, [6, 0.01, 8], 0.01],
  ["comes up through a hill", "Terrain", 3, [6, 0.01, 8], 3],
  ["steps onto a floor that has risen to the knees, and not onto the roof", "Floor", 0.5, [0, 0.055, -7.226], 0.55],
  ["stays in a wall, which a walker leaves sideways", "Floor", 0, [3.85, 0.06, -5], 0.06],
  ["stays over the void", "Floor", 0, [100, 1, 0], 1],
])("a player %s", async (_, name, rise, [x, feet, z], expected) => {
  const bytes = editedValley((_json, node) => (node(name).translation = [0, rise, 0]));
  const level = await readGltfLevel({ path: "valley.glb", bytes, files: undefined });
  const place = riseToGround(level, new Vector3(x, feet - box.min.y, z), box);
  expect([place.x, place.y + box.min.y, place.z]).toEqual([x, expect.closeTo(expected, 1), z]);
});
