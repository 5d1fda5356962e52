import { Vector3 } from "three";
import { defineEntity, defineEvent, type Entity, type EntityDefinition, MAP_UNIT, t } from "../../world/public.js";
import { playAt } from "../sounds.js";
import { type Blast, checkBlast, explode, Explosion, push } from "./explosion.js";
import { Health, health } from "./health.js";
import { checkPart, type PartEffect, ZERO_OR_MORE } from "./options.js";

const MOST_PIECES = 256;

/** Something broke, in the middle of its body: its classname, and the size of that body. */
export const Broken = defineEvent("guff:broken", t.struct("Broken", { type: t.string(), size: t.vec3() }));

/** Goes from the world when its health runs out. `breakable` gives it defaults, and what it leaves behind. */
export const Breakable = defineEntity({
  name: "breakable",
  with: [Health],
  inputs: { break: t.signal({ doc: "Breaks it at once" }), remove: t.signal({ doc: "Takes it away without a trace" }) },
  outputs: { broken: t.signal() },
  events: [Broken],
  map: { input: "break", output: "broken" },
  on: {
    break: (self) => self.send("damage", 2 * (self.data.health + self.data.armor)),
    died(self) {
      if (!self.is("dead")) return;
      const bounds = self.bounds();
      const value = { type: self.type, size: bounds.getSize(new Vector3()) };
      self.world.emit(Broken, value, { at: bounds.getCenter(new Vector3()) });
      self.solid = false;
      self.out.broken();
      // A message comes after all other handlers of this one, which a removal would cut off.
      self.send("remove");
    },
    remove: (self) => self.remove(),
  },
});

/** What something that breaks leaves behind. */
export interface Debris {
  /** What to spawn, at random places within the body. */
  readonly type: EntityDefinition;
  /** Default: 4. */
  readonly count?: number;
  /** What each piece's `push` input gets, away from the middle, in newton-seconds. Default: 5. */
  readonly impulse?: number;
}

/** For `breakable`. */
export interface BreakableOptions {
  /** The default of its config `health`. Default: 25. */
  readonly health?: number;
  readonly sound?: string;
  /** From `guff/effects`. It shows in the middle of the body. */
  readonly effect?: PartEffect;
  readonly debris?: Debris;
  /** Whoever broke it is named as the attacker. */
  readonly explosion?: Blast;
}

/** Makes a crate, a window or a barrel break when it has taken enough damage. */
export function breakable(options: BreakableOptions = {}): typeof Breakable {
  const rules = {
    health: { min: 1 },
    sound: "string",
    effect: "object",
    debris: "object",
    explosion: "object",
  } as const;
  checkPart(options, rules, "breakable");
  const { sound, effect, debris, explosion } = options;
  if (explosion) checkBlast(explosion, "breakable's explosion");
  if (debris) {
    const count = { min: 0, max: MOST_PIECES, whole: true };
    checkPart(debris, { type: "object", count, impulse: ZERO_OR_MORE }, "breakable's debris", ["type"]);
  }
  return defineEntity({
    name: "breakable defaults",
    with: [Breakable, health({ max: options.health ?? 25 })],
    assets: sound ? [sound] : [],
    events: effect ? [Explosion, effect] : [Explosion],
    spawns: debris ? [debris.type] : [],
    on: {
      died(self) {
        if (!self.is("dead")) return;
        playAt(self, sound);
        const middle = self.bounds().getCenter(new Vector3());
        if (effect) self.world.emit(effect, {}, { at: middle });
        if (explosion) explode(self.world, middle, explosion, self.data.attacker);
        if (debris) scatter(self, debris);
      },
    },
  });
}

function scatter(broken: Entity, { type, count = 4, impulse = 5 }: Debris): void {
  const { world } = broken;
  const bounds = broken.bounds();
  const middle = bounds.getCenter(new Vector3());
  const within = (axis: "x" | "y" | "z"): number => {
    // The middle half of the body, so that a piece does not start in the floor.
    return middle[axis] + (bounds.max[axis] - bounds.min[axis]) * world.random.float(-0.25, 0.25);
  };
  for (let index = 0; index < count; index++) {
    const position = new Vector3(within("x"), within("y"), within("z"));
    const piece = world.spawn(type.name, { position, yaw: world.random.float(-Math.PI, Math.PI) });
    const away = position.sub(middle);
    push(piece, away.setY(Math.abs(away.y) + MAP_UNIT).setLength(impulse));
  }
}
