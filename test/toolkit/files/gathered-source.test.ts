import { expect, test, vi } from "vitest";
import { BatchedSource } from "../../../src/toolkit/files/batched-source.js";

const DATA = Uint8Array.from({ length: 50_000 }, (_, index) => index % 251);

test("reads that are made together and lie close become one", async () => {
  const read = vi.fn(async (offset, length) => DATA.slice(offset, offset + length));
  const source = new BatchedSource({ size: DATA.length, read });
  const ranges = [
    [900, 100],
    [40_000, 7],
    [10, 500],
    [20, 30],
  ];
  const results = await Promise.all(ranges.map(([offset, length]) => source.read(offset, length)));
  expect(results).toEqual(ranges.map(([offset, length]) => DATA.slice(offset, offset + length)));
  expect(read.mock.calls).toEqual([
    [10, 990],
    [40_000, 7],
  ]);
});

test("a failure reaches every reader, and the next read is tried afresh", async () => {
  const read = vi.fn(async () => DATA.slice(0, 1)).mockRejectedValueOnce(new Error("offline"));
  const source = new BatchedSource({ size: DATA.length, read });
  const results = await Promise.allSettled([source.read(0, 1), source.read(1, 1)]);
  expect(results.map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  expect(await source.read(0, 1)).toEqual(DATA.slice(0, 1));
});
