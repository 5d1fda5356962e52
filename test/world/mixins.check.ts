// Never run: components/types.test.ts hands this file to the compiler.
import { defineComponent, defineEntity, defineEvent, defineSystem, type EntityOf, Player, t, type World } from "guff";

const Counted = defineComponent({ name: "counted", data: { count: t.integer() }, timers: { reset() {} } });
const Crate = defineEntity({ name: "crate", with: [Counted], inputs: { push: t.vec3() }, states: ["whole", "broken"] });
const Gust = defineEvent("gust", t.float());
const Bell = defineEvent("bell");
const weather = defineSystem({
  name: "weather",
  prepare: async () => ({ clouds: 3 }),
  start: (_world, { shared }) => ({ wind: shared.clouds }),
});

const Hero = defineEntity({
  name: "player",
  with: [Player, Counted],
  data: { ammo: t.integer({ default: 30 }), aimedAt: t.entity(Crate) },
  states: ["alive", "stunned"],
  timers: { recover: (self) => self.enter("alive") },
  on: {
    damage(self, amount) {
      self.data.ammo -= Math.round(amount) + self.data.count + self.config.health;
      self.out.health(self.data.health);
    },
  },
  tick(self) {
    self.after(1, "revive");
    self.after(1, "reset");
    self.after(1, "recover");
    self.enter(self.is("dead") ? "stunned" : "dead");
    self.data.aimedAt?.send("push", self.forward());
    // @ts-expect-error a timer that none of them has
    self.after(1, "sleep");
    // @ts-expect-error a state that none of them has
    self.enter("asleep");
    // @ts-expect-error a field that none of them has
    self.data.mana = 1;
    // @ts-expect-error an entity of another definition
    self.data.aimedAt = self;
  },
  touch(self, other) {
    if (!other.isA(Crate)) return other.send("anything");
    self.data.aimedAt = other;
    other.data.count += other.position.x;
    // @ts-expect-error a slot that a crate lacks
    other.send("shove", self.forward());
    // @ts-expect-error a value of the wrong type
    other.send("push", 1);
  },
});

export function use(world: World, hero: EntityOf<typeof Hero>): number {
  world.emit(Gust, 1, { at: hero });
  world.emit(Bell);
  world.on(Gust, ({ value }) => value.toFixed());
  // @ts-expect-error a value of the wrong type
  world.emit(Gust, "1");
  // @ts-expect-error an event is no system
  world.system(Gust);
  // @ts-expect-error a definition is no event
  world.emit(Crate);
  // @ts-expect-error no value
  world.emit(Gust);
  const [counted] = world.all(Counted);
  return world.system(weather).wind + hero.data.health + counted.data.count + world.all(Hero)[0].data.ammo;
}
