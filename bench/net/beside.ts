import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

/** What another checkout's server cost, and what it gave for that. */
export interface Beside {
  cores: number;
  tickRate: number;
  bytesPerSecond: number;
}

/**
 * Starts another built checkout's own `bench:net`, since only its own bots speak its protocol. It runs at the same time
 * as ours, so that whatever else the machine does disturbs both alike.
 */
export function measureBeside(folder: string, rooms: number): Promise<Beside> {
  const missing = ["bench/net/main.ts", "node_modules", "dist"].find((path) => !existsSync(join(folder, path)));
  if (missing) throw new Error(`--beside takes a built checkout of Guff, but ${folder} has no ${missing}.`);
  const args = ["--import", "tsx", "--expose-gc", "bench/net/main.ts", "--rooms", String(rooms)];
  return promisify(execFile)(process.execPath, args, { cwd: folder }).then(({ stdout }) => readReport(stdout));
}

function readReport(report: string): Beside {
  function figure(label: string): number {
    const line = report.split("\n").find((each) => each.startsWith(`${label}: `));
    const value = parseFloat(line?.slice(label.length + 2) ?? "");
    if (Number.isNaN(value)) throw new Error(`The other checkout did not report "${label}". It said:\n${report}`);
    return value;
  }
  return {
    cores: figure("Cores a room"),
    tickRate: figure("Ticks a second"),
    bytesPerSecond: figure("To a client") * 1000,
  };
}
