import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../support/commands.js";

const SIZE = 32_000_000;
const folder = temporaryFolder({ save: "old" });

test("a process that is killed while it writes leaves a whole file", async () => {
  const path = join(folder, "save");
  const script = `
    import { writeAtomic } from "${new URL("../../src/node/write-atomic.ts", import.meta.url).href}";
    for (;;) await writeAtomic(process.argv[1], new Uint8Array(${SIZE}));`;
  const writer = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script, path]);
  const watcher = watch(folder, () => writer.kill("SIGKILL"));
  onTestFinished(() => {
    watcher.close();
    writer.kill("SIGKILL");
  });

  const [, signal] = await once(writer, "exit");
  expect(signal).toBe("SIGKILL");
  expect(["old".length, SIZE]).toContain(readFileSync(path).length);
});
