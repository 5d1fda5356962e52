import { guff } from "guff/vite";
import { defineConfig } from "vite";

/** Guff lies beside this game, not in node_modules. Vite would come upon these in mid-game, and reload the page. */
const LATE_IMPORTS = ["libs/meshopt_decoder.module.js", "loaders/GLTFLoader.js", "utils/SkeletonUtils.js"];

export default defineConfig({
  plugins: [guff()],
  optimizeDeps: { include: LATE_IMPORTS.map((path) => `three/addons/${path}`) },
});
