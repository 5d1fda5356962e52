import { availableParallelism } from "node:os";
import { playwright } from "@vitest/browser-playwright";
import { defineConfig, type TestProjectConfiguration } from "vitest/config";
import { quickChromium } from "./test/support/chromium.js";

const SLOW = 120_000;
const END_TO_END = [
  "test/e2e/**/*.test.ts",
  "test/editor/*.test.ts",
  "test/examples/{examples,gallery,valve-page}.test.ts",
];

/** Chromium remembers how much room it last found, so the test of full storage needs a browser that no other has used. */
const STORAGE = "test/world/saves/slot.browser.test.ts";

function inChromium(name: string, files: { include: string[]; exclude?: string[] }): TestProjectConfiguration {
  return {
    extends: true,
    test: {
      name,
      ...files,
      testTimeout: SLOW,
      // Loading the modules again for each file would take longer than most files' tests.
      isolate: false,
      restoreMocks: true,
      unstubGlobals: true,
      browser: {
        enabled: true,
        headless: true,
        // One page at a time: these tests listen to sound as it plays, beside the other projects' workers.
        fileParallelism: false,
        screenshotFailures: false,
        provider: playwright({ launchOptions: quickChromium() }),
        instances: [{ browser: "chromium" }],
      },
    },
  };
}

export default defineConfig({
  resolve: { tsconfigPaths: true },
  oxc: { target: "es2022" },
  // Found in mid-run, these would make Vite reload the page under a test.
  optimizeDeps: { entries: ["test/**/*.browser.test.ts"], include: ["wasmoon", "fontkit", "libtess"] },
  test: {
    // Vitest would leave one core of two idle.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: ["**/*.browser.test.ts", "test/cli/**", "test/reference/**", ...END_TO_END],
          // Files share a process and its loaded modules, so a test must put back any global that it changes.
          isolate: false,
          testTimeout: 30_000,
        },
      },
      inChromium("browser", { include: ["test/**/*.browser.test.ts"], exclude: [STORAGE] }),
      inChromium("storage", { include: [STORAGE] }),
      {
        extends: true,
        test: { name: "cli", include: ["test/cli/**/*.test.ts"], testTimeout: SLOW, hookTimeout: SLOW },
      },
      {
        extends: true,
        test: { name: "e2e", include: END_TO_END, testTimeout: SLOW, hookTimeout: SLOW },
      },
      {
        extends: true,
        test: {
          name: "reference",
          include: ["test/reference/**/*.test.ts"],
          testTimeout: 10 * SLOW,
          hookTimeout: 10 * SLOW,
        },
      },
    ],
  },
});
