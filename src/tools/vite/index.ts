export { guff } from "./plugin.js";
