import { defineEntity, defineSystem, type Entity, type EntityOf, type SystemView, t } from "../world/public.js";

/** More would only burn everything out. */
const STRONGEST = 16;

/** Shows each light in the level's picture. One that is removed goes back to how the level starts, as it would in a save. */
const showLights: SystemView = ({ world, levelView, scope }) => {
  const shown = new Map<EntityOf<typeof Light>, { name: string; strength?: number }>();
  const follow = (entity: Entity): void => {
    if (entity.isA(Light)) shown.set(entity, { name: entity.name });
  };
  for (const entity of world.all()) follow(entity);
  scope.own(world.on("spawn", follow));
  return {
    update() {
      for (const [light, last] of shown) {
        const { config, data, removed } = light;
        const strength = removed ? Number(!config.startOff) : Number(light.state === "on") * data.strength;
        if (strength !== last.strength) levelView.setLight(last.name || light.name, strength, config.bakedAt);
        last.strength = strength;
        if (removed) shown.delete(light);
      }
    },
  };
};

// A light has no view of its own, since a server would then tell only those who can see the lamp, and not all who see its light.
const lights = defineSystem({ name: "switched-lights", start() {}, view: async () => ({ default: showLights }) });

export const Light = defineEntity({
  name: "light",
  doc: "A light with a name, whose baked light can be switched and dimmed.",
  config: {
    startOff: t.boolean({ doc: "It is dark until it is switched on" }),
    strength: t.float({ default: 1, min: 0, max: STRONGEST, doc: "The factor on its baked light that it starts with" }),
    bakedAt: t.vec3({ doc: "Which of the level's lights of this name it is" }),
  },
  data: { strength: t.float({ default: 1 }) },
  states: ["on", "off"],
  inputs: {
    toggle: t.signal(),
    on: t.signal(),
    off: t.signal(),
    strength: t.float({ doc: "Sets the factor on its baked light" }),
  },
  systems: [lights],
  map: { keys: { origin: "bakedAt" } },
  start(self) {
    self.data.strength = self.config.strength;
    if (self.config.startOff) self.enter("off");
  },
  on: {
    toggle: (self) => self.enter(self.is("on") ? "off" : "on"),
    on: (self) => self.enter("on"),
    off: (self) => self.enter("off"),
    strength(self, strength) {
      self.data.strength = Math.min(Math.max(strength, 0), STRONGEST);
    },
  },
});
