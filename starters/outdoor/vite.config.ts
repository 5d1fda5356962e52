import { guff } from "guff/vite";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [guff()],
  // A bot plays the whole game in one test.
  test: { testTimeout: 180_000 },
});
