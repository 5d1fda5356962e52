import type { Plugin } from "../plugin.js";

export const modelsPlugin: Plugin = { name: "guff:models", start() {} };
