import { guff } from "guff/vite";
import { defineConfig } from "vite";

export default defineConfig({ plugins: [guff()] });
