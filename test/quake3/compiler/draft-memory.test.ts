import { openFiles } from "guff/node";
import { expect, test } from "vitest";
import { roomsMap } from "../../../bench/compile/rooms.js";
import { compileText } from "../../../src/quake3/compiler/compile-map.js";
import { DraftMemory } from "../../../src/quake3/compiler/draft-memory.js";
import { writeBsp } from "../../../src/quake3/formats/write-bsp.js";
import { createJob } from "../../support/compile.js";
import { randomSaves, type Save } from "../../support/map-edits.js";

const SEEDS = Array.from({ length: Number(process.env.GUFF_DRAFT_SEEDS ?? 4) }, (_, seed) => seed);

async function draft({ text, files: source }: Omit<Save, "edit">, memory?: DraftMemory) {
  using files = await openFiles([source]);
  const job = createJob({ files, draft: true });
  const { bsp, leak } = await compileText(text, job, memory);
  return { bytes: Buffer.from(writeBsp(bsp)).toString("base64"), leak, warnings: job.warnings };
}

function partsOf({ brushShapes, blocks, brushes, faces }: DraftMemory) {
  return [brushShapes, blocks, brushes.pieces, faces];
}

test.each(SEEDS)("after any edits, a draft that remembers the last equals a fresh one (seed %i)", async (seed) => {
  const memory = new DraftMemory();
  const parts = partsOf(memory).map((part) => ({ part, all: 0, run: 0 }));
  for (const save of randomSaves(seed, 20)) {
    const [remembering, fresh] = [await draft(save, memory), await draft(save)];
    expect(remembering.bytes === fresh.bytes, `the bytes after "${save.edit}"`).toBe(true);
    expect([remembering.leak, remembering.warnings]).toEqual([fresh.leak, fresh.warnings]);
    for (const sums of parts) {
      sums.all += sums.part.tally.all;
      sums.run += sums.part.tally.run;
    }
  }
  // Else the two would be equal for want of any memory.
  for (const { all, run } of parts) expect(run).toBeLessThan(all * 0.85);
});

test("a new texture on the first brush leaves the sides of the others as they were", async () => {
  const memory = new DraftMemory();
  await draft({ text: roomsMap(200), files: {} }, memory);
  await draft({ text: roomsMap(200).replace("test/wall", "test/new"), files: {} }, memory);
  const { all, run } = memory.brushes.pieces.tally;
  expect([run > 0, run < all / 4]).toEqual([true, true]);
});

test("moving a crate redoes only what is near it, also after a save that fails", async () => {
  const memory = new DraftMemory();
  await draft({ text: roomsMap(200), files: {} }, memory);
  await expect(draft({ text: roomsMap(200).slice(0, 999), files: {} }, memory)).rejects.toThrow("file ends");
  const moved = { text: roomsMap(200, 8), files: {} };
  expect((await draft(moved, memory)).bytes === (await draft(moved)).bytes).toBe(true);
  for (const { tally } of [...partsOf(memory), memory.gridRows]) {
    expect(tally.run).toBeGreaterThan(0);
    expect(tally.run).toBeLessThan(tally.all / 4);
  }
});
