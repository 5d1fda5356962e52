import type { Plugin } from "../plugin.js";

export const audioPlugin: Plugin = { name: "guff:audio", start() {} };
