export { guff, type GuffPluginOptions } from "./plugin.js";
