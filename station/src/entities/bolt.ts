import { defineEntity, t } from "guff";
import { addGlow, Spark } from "./spark.js";

const LIFE_SECONDS = 5;
const DAMAGE = 15;

export const Bolt = defineEntity({
  name: "station_bolt",
  doc: "A robot's shot, slow enough to dodge. The game spawns these.",
  config: { shooter: t.ref() },
  start: (self) => self.after(LIFE_SECONDS, "fade"),
  timers: { fade: (self) => self.remove() },
  tick(self, step) {
    const { world, position } = self;
    const shooter = world.all("station_robot").find((robot) => robot === self.config.shooter);
    const hit = world.traceRay(position, position.clone().addScaledVector(self.velocity, step), { ignore: shooter });
    position.copy(hit.point);
    if (hit.fraction === 1) return;
    if (hit.entity) world.damage(hit.entity, DAMAGE, shooter);
    else world.spawn(Spark, { position });
    self.remove();
  },
  view(self, context) {
    const { light } = addGlow(context, 0xff6030);
    return { update: () => void light.position.copy(self.position) };
  },
});
