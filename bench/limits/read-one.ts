// Reads one file in a process of its own, whose heap is capped, and prints what that cost.
import { readFileSync } from "node:fs";
import { GuffError } from "../../src/core/errors.js";
import { type ReaderName, READERS } from "./readers.js";

export interface Cost {
  milliseconds: number;
  /** What the result holds on to, on the heap and in buffers. */
  megabytes: number;
  refusal?: string;
}

const [reader, path, rounds] = process.argv.slice(2);
const bytes = readFileSync(path);
const held: unknown[] = [];

function bytesInUse(): number {
  // Buffers are given back one collection late.
  globalThis.gc!();
  globalThis.gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function measure(): Promise<Cost> {
  held.length = 0;
  const before = bytesInUse();
  const start = process.cpuUsage();
  let refusal: string | undefined;
  try {
    held.push(await READERS[reader as ReaderName](bytes));
  } catch (error) {
    if (!(error instanceof GuffError)) throw error;
    refusal = `${error.code}: ${error.message}`;
  }
  const { user, system } = process.cpuUsage(start);
  return { milliseconds: (user + system) / 1000, megabytes: (bytesInUse() - before) / 2 ** 20, refusal };
}

const costs: Cost[] = [];
while (costs.length < Number(rounds)) costs.push(await measure());
console.log(JSON.stringify(costs.sort((a, b) => a.milliseconds - b.milliseconds)[0]));
