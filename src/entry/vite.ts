export { guff } from "../vite/plugin.js";
