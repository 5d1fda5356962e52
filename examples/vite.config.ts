import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const page = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  base: "./",
  // "guff" and its other entry points lead to this checkout's source.
  resolve: { tsconfigPaths: true },
  oxc: { target: "es2022" },
  build: { rolldownOptions: { input: [page("index.html"), page("valve/index.html")] } },
});
