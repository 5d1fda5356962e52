import { CHAT_MESSAGES, connect } from "guff/net";
import { openFiles, serve } from "guff/node";
import { expect, onTestFinished, test } from "vitest";
import { builtInFiles } from "../../src/node/built-in-level.js";
import { startSlowProxy } from "../support/slow-proxy.js";

const SOON = { timeout: 15_000, interval: 10 };

async function joinThroughProxy(graceSeconds) {
  const sources = [builtInFiles()];
  const server = await serve({ sources, map: "courtyard", graceSeconds, log() {} });
  onTestFinished(() => server.close());
  const line = await startSlowProxy(server.url);
  const session = await connect(line.url, { files: await openFiles(sources), messages: CHAT_MESSAGES });
  onTestFinished(() => session.dispose());
  return { line, session };
}

test.for([0, 1])("with a grace of %i s, a session tries a few times quickly, then once a second", async (seconds) => {
  const { line, session } = await joinThroughProxy(seconds);
  line.cut();
  await expect.poll(() => session.error?.code, SOON).toBe("connection-lost");
  expect(line.refusals()).toBe(3 + seconds);
});

test("a session that comes back too late is told that its seat is gone", async () => {
  const { line, session } = await joinThroughProxy(0);
  line.cut();
  await expect.poll(line.refusals, SOON).toBeGreaterThan(0);
  line.mend();
  await expect.poll(() => session.error?.code, SOON).toBe("seat-gone");
});
