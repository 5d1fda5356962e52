import { Crystal } from "./crystal.js";

/** What maps may place, beyond the stock doors, lifts and triggers. Run `npm run fgd` after a change. */
export const entities = [Crystal];
