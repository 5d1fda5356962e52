import { defineEntity, MAP_UNIT, t } from "../world/public.js";
import { squeeze } from "./damage.js";
import { COLORS, length, model2, seconds } from "./keys.js";
import { placeOf } from "./markers.js";
import { isAt, slide } from "./sliding.js";

export const PathCorner = defineEntity({
  name: "path_corner",
  doc: "A stop on the way of a train, or of anything else that follows a path.",
  config: {
    target: t.ref({ doc: "The next corner" }),
    speed: length(0, "A train's speed from here to the next corner; 0 is its own"),
    wait: seconds(0, "Seconds that a train stops here; -1 stops it until it gets `start`"),
  },
  map: { lengths: ["speed"], color: COLORS.mover },
});

export const Train = defineEntity({
  name: "func_train",
  doc: "Follows path corners with its origin brush, starting at the first.",
  body: { brush: true, solid: true },
  config: {
    target: t.ref({ doc: "The first corner" }),
    speed: length(100, "How fast it moves"),
    dmg: t.float({ default: 2, doc: "Damage to whoever blocks it" }),
    blockStops: t.boolean({ doc: "It waits for whoever blocks it, and does no harm" }),
    startStopped: t.boolean({ doc: "It waits at the first corner until it gets `start`" }),
    model2,
  },
  data: { goal: t.ref({ doc: "The corner that it is heading for" }), speed: t.float() },
  states: ["moving", "waiting", "stopped"],
  inputs: { start: t.signal(), stop: t.signal() },
  model: (self) => self.config.model2,
  map: { lengths: ["speed"], flags: { blockStops: 4 }, color: COLORS.mover },

  start(self) {
    const first = placeOf(self.config.target);
    self.data.goal = first ?? null;
    if (first) self.teleport(first.position);
    if (self.config.startStopped) self.enter("stopped");
  },
  on: {
    start(self) {
      if (self.is("stopped")) self.enter("moving");
    },
    stop(self) {
      self.cancel("leave");
      self.enter("stopped");
    },
  },
  timers: {
    leave: (self) => self.enter("moving"),
  },
  tick(self, step) {
    const { config, data } = self;
    if (!self.is("moving")) return;
    const corner = placeOf(data.goal);
    if (!corner) return self.enter("stopped");

    const blocker = slide(self, corner.position, data.speed * step);
    if (blocker && !config.blockStops) squeeze(self, blocker, config.dmg, step);
    if (!isAt(self, corner.position)) return;

    const wait = Number(corner.config.wait ?? 0);
    data.goal = placeOf(corner.config.target) ?? null;
    data.speed = Number(corner.config.speed ?? 0) || config.speed || 100 * MAP_UNIT;
    if (wait !== 0) self.enter(wait < 0 ? "stopped" : "waiting");
    if (wait > 0) self.after(wait, "leave");
  },
});
