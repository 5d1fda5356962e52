import { defineEntity, projectile } from "guff";
import { addGlow } from "./spark.js";

export const BOLT_DAMAGE = 15;

export const Bolt = defineEntity({
  name: "station_bolt",
  doc: "A robot's shot, slow enough to dodge. The game spawns these.",
  with: [projectile({ speed: 11 })],
  version: 2,
  migrate(saved) {
    saved.data = { shooter: saved.config.shooter, shot: { damage: BOLT_DAMAGE } };
    saved.config = {};
    saved.renamed.timers = { fade: "expire" };
  },
  view: (_self, context) => void addGlow(context, 0xff6030),
});
