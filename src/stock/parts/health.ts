import { defineEntity, t } from "../../world/public.js";
import { checkPart, redeclare, ZERO_OR_MORE } from "./options.js";

const config = {
  health: t.float({ default: 100, min: 1, doc: "What it starts with, and the most that healing gives" }),
  armor: t.float({ min: 0, doc: "The armour that it starts with" }),
  maxArmor: t.float({ min: 0, doc: "The most armour that it can pick up" }),
  absorption: t.float({ default: 2 / 3, min: 0, max: 1, doc: "The part of each blow that armour takes" }),
};

/** Health and armour, and who last did harm. The stock `Player` has it. */
export const Health = defineEntity({
  name: "health",
  config,
  data: { health: t.float(), armor: t.float(), attacker: t.entity(undefined, { doc: "Who last hurt it" }) },
  states: ["alive", "dead"],
  inputs: {
    damage: t.float({ doc: "Takes health" }),
    heal: t.float({ doc: "Gives health" }),
    addArmor: t.float({ doc: "Gives armour" }),
    died: t.signal({ doc: "It sends this to itself, once for each death" }),
  },
  outputs: { died: t.signal(), health: t.float({ doc: "On each change" }) },

  start(self) {
    self.data.health = self.config.health;
    self.data.armor = self.config.armor;
  },

  on: {
    damage(self, amount) {
      if (self.is("dead") || !(amount > 0)) return;
      const { data } = self;
      const absorbed = data.armor > 0 ? Math.min(data.armor, amount * self.config.absorption || 0) : 0;
      data.armor -= absorbed;
      data.health = Math.max(0, data.health - (amount - absorbed));
      data.attacker = self.world.activator;
      // Its own handlers come before whatever is wired to it, which may bring it back to life.
      if (data.health === 0) self.send("died");
      self.out.health(data.health);
      if (data.health > 0) return;
      self.enter("dead");
      self.out.died();
    },
    heal(self, amount) {
      if (self.is("dead") || !(amount > 0) || self.data.health >= self.config.health) return;
      self.data.health = Math.min(self.config.health, self.data.health + amount);
      self.out.health(self.data.health);
    },
    addArmor(self, amount) {
      const { config, data } = self;
      if (self.is("dead") || !(amount > 0) || data.armor >= config.maxArmor) return;
      data.armor = Math.min(config.maxArmor, data.armor + amount);
    },
  },
});

/** For `health`. Each is the default of a config key, which a map may change. */
export interface HealthOptions {
  /** What it starts with, and the most that healing gives. Default: 100. */
  readonly max?: number;
  /** The armour that it starts with. Default: 0. */
  readonly armor?: number;
  /** The most armour that it can pick up. Default: `armor`. */
  readonly maxArmor?: number;
  /** The part of each blow that armour takes, while it lasts. Default: two thirds. */
  readonly absorption?: number;
}

/** `Health` with other defaults, for a `with`. */
export function health(options: HealthOptions = {}): typeof Health {
  const rules = { max: { min: 1 }, armor: ZERO_OR_MORE, maxArmor: ZERO_OR_MORE, absorption: { min: 0, max: 1 } };
  checkPart(options, rules, "health");
  const { max, armor, maxArmor = armor, absorption } = options;
  const defaults = redeclare(config, { health: max, armor, maxArmor, absorption });
  return defineEntity({ name: "health defaults", with: [Health], config: defaults });
}
