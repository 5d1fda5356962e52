import type { Task } from "../job.js";
import { startKernel } from "../kernel.js";
import { FLOOD_SIGHT_WASM } from "./flood-sight-wasm.js";
import type { ClusterTree, Openings } from "./openings.js";

export interface SightPlan {
  openings: Openings;
  tree: ClusterTree;
  rowBytes: number;
  /** How many openings one cluster's flood may try, before it gives up and hides nothing. */
  stepsPerCluster: number;
}

/** What `wasm/flood-sight.ts` exports. */
interface Kernel {
  memory: WebAssembly.Memory;
  allocate(bytes: number): number;
  prepare(...addressesAndCounts: number[]): void;
  flood(cluster: number, row: number, mostSteps: number): number;
}

/** A piece is a cluster, and its result is that cluster's row. */
export const FLOOD_SIGHT: Task<SightPlan, Uint8Array> = {
  name: "flood-sight",
  prepare({ openings, tree, rowBytes, stepsPerCluster }) {
    const kernel = startKernel(FLOOD_SIGHT_WASM) as Kernel;
    function upload({ buffer, byteLength }: ArrayBufferView): number {
      const address = kernel.allocate(byteLength);
      new Uint8Array(kernel.memory.buffer, address).set(new Uint8Array(buffer));
      return address;
    }
    const { records, corners, directions, firstOfCluster, mostCorners, mostPairs } = openings;
    const addresses = [records, corners, directions, firstOfCluster, tree.planes, tree.children].map(upload);
    kernel.prepare(...addresses, firstOfCluster.length - 1, tree.children.length / 2, mostCorners, mostPairs);
    const rowAt = kernel.allocate(rowBytes);
    const row = new Uint8Array(kernel.memory.buffer, rowAt, rowBytes);
    return (cluster) => {
      row.fill(0);
      if (!kernel.flood(cluster, rowAt, stepsPerCluster)) row.fill(255);
      return row.slice();
    };
  },
};

/** What worker threads may be asked to do for visibility. */
export const TASKS: Task<never, unknown>[] = [FLOOD_SIGHT];
