import { guff } from "guff/vite";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [guff()],
  // The first test after a change to a map compiles it.
  test: { testTimeout: 180_000 },
});
