import { effectEmitter, ReverbZone } from "guff/effects";
import { Scarab, Sentinel, Warden } from "./enemies.js";
import { Hero } from "./hero.js";
import { Barrel, Flask, Launcher, Orbs } from "./items.js";
import { Awakening, Victory } from "./story.js";

/** What maps may place, beyond the stock doors, lifts and triggers. Run `npm run fgd` after a change. */
export const entities = [
  Hero,
  Sentinel,
  Scarab,
  Warden,
  Barrel,
  Launcher,
  Orbs,
  Flask,
  Awakening,
  Victory,
  ReverbZone,
  effectEmitter([]),
];
