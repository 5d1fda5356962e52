import { playwright } from "@vitest/browser-playwright";
import { defineConfig } from "vitest/config";
import { chromiumOptions } from "./src/tools/node/chromium.js";

const SLOW = 120_000;

export default defineConfig({
  resolve: { tsconfigPaths: true },
  oxc: { target: "es2022" },
  // Found in mid-run, these would make Vite reload the page under a test.
  optimizeDeps: { entries: ["test/**/*.browser.test.ts"], include: ["wasmoon", "fontkit", "libtess"] },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: ["**/*.browser.test.ts", "test/e2e/**", "test/editor/*.test.ts", "test/reference/**"],
          testTimeout: 30_000,
        },
      },
      {
        extends: true,
        test: {
          name: "browser",
          include: ["test/**/*.browser.test.ts"],
          testTimeout: SLOW,
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({ launchOptions: chromiumOptions() }),
            instances: [{ browser: "chromium" }],
          },
        },
      },
      {
        extends: true,
        test: { name: "e2e", include: ["test/e2e/**/*.test.ts"], testTimeout: SLOW, hookTimeout: SLOW },
      },
      {
        extends: true,
        test: { name: "editor", include: ["test/editor/*.test.ts"], testTimeout: SLOW, hookTimeout: SLOW },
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
