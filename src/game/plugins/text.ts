import type { Plugin } from "../plugin.js";

export const textPlugin: Plugin = { name: "guff:text", start() {} };
