import { type ChildProcessWithoutNullStreams, spawn, type SpawnOptionsWithoutStdio } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, onTestFinished } from "vitest";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const GUFF = join(CHECKOUT, "dist/cli/main.js");

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  outcome: Promise<Outcome>;
  /** The first match in what it prints from now on. Rejects if it ends without one. */
  printed(pattern: RegExp, stream?: "stdout" | "stderr"): Promise<string>;
}

/** Starts a program, which is stopped at the end of the test at the latest. */
export function start(program: string, args: string[], options: SpawnOptionsWithoutStdio = {}): Running {
  const child = spawn(program, args, { ...options, env: { ...process.env, ...options.env } });
  onTestFinished(() => void child.kill());
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text: string) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (output.stderr += text));
  const outcome = new Promise<Outcome>((resolve, reject) => {
    child.on("error", reject).on("close", (status) => resolve({ status, ...output }));
  });

  const printed: Running["printed"] = (pattern, stream = "stdout") =>
    new Promise((resolve, reject) => {
      child[stream].on("data", () => {
        const match = pattern.exec(output[stream]);
        if (match) resolve(match[0]);
      });
      outcome.then(({ stderr }) => reject(new Error(`It ended without printing ${pattern}: ${stderr}`)), reject);
    });
  return { child, outcome, printed };
}

export function startGuff(args: string[], options?: SpawnOptionsWithoutStdio): Running {
  return start(process.execPath, [GUFF, ...args], options);
}

export function guff(args: string[], options?: SpawnOptionsWithoutStdio): Promise<Outcome> {
  return startGuff(args, options).outcome;
}

export const PRINTED_URL = /http:\/\/127\.0\.0\.1:\d+\//;

/** A new folder holding these files, removed after the test file. Call it outside any test. */
export function temporaryFolder(files: Record<string, Uint8Array | string> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "guff test "));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, Uint8Array | string>): void {
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data);
  }
}

export function pngSize(png: Buffer): [number, number] {
  if (png.toString("latin1", 1, 4) !== "PNG") throw new Error("This is not a PNG.");
  return [png.readUInt32BE(16), png.readUInt32BE(20)];
}
