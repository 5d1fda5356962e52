import { Box3, defineEntity, type Entity, type EntityOf, steerPlayer, t, Vector3 } from "guff";
import { Contents } from "guff/quake3";
import { PULSE_ASSETS, RELOAD_SECONDS, shoot } from "./weapon.js";
import { WEAPON_MODEL, weaponView } from "./weapon-view.js";

export const FULL_HEALTH = 100;
/** Quake III's player, so that any map's doorways fit. */
export const HUMAN_BOX = new Box3(
  new Vector3(-15, -24, -15).divideScalar(32),
  new Vector3(15, 32, 15).divideScalar(32),
);

/** In metres. */
const STRIDE = 2.6;
const BOTTOM_OF_THE_VOID = 30;
const BURN = { damage: 20, everyTicks: 30 };

const SOUNDS = {
  hurt: "sounds/hurt.wav",
  death: "sounds/death.wav",
  step: "sounds/step.wav",
  splash: "sounds/splash.wav",
};

export const Player = defineEntity({
  name: "player",
  doc: "The engineer, who has a pulse gun and one life.",
  body: { box: HUMAN_BOX, solid: true },
  assets: [WEAPON_MODEL, ...PULSE_ASSETS, ...Object.values(SOUNDS)],
  data: {
    health: t.float({ default: FULL_HEALTH }),
    shots: t.integer(),
    reload: t.double({ doc: "Seconds until the gun can fire" }),
    stride: t.double({ doc: "Metres since the last footstep" }),
  },
  states: ["alive", "dead"],
  inputs: { damage: t.float({ min: 0 }), heal: t.float({ min: 0 }) },
  on: {
    damage(self, amount) {
      if (self.is("dead")) return;
      self.data.health = Math.max(0, self.data.health - amount);
      if (self.data.health === 0) self.enter("dead");
      self.world.sound(self.is("dead") ? SOUNDS.death : SOUNDS.hurt, { at: self });
    },
    heal(self, amount) {
      if (self.is("alive")) self.data.health = Math.min(FULL_HEALTH, self.data.health + amount);
    },
  },
  tick(self, step) {
    if (self.is("dead")) return;
    const { world, data, input } = self;
    const wasSwimming = self.swimming;
    steerPlayer(self, step);
    if (self.swimming && !wasSwimming) world.sound(SOUNDS.splash, { at: self });

    if (self.onGround) data.stride += self.velocity.length() * step;
    if (data.stride > STRIDE) {
      data.stride = 0;
      world.sound(SOUNDS.step, { at: self, volume: 0.4 });
    }

    data.reload = Math.max(0, data.reload - step);
    if (input.down.includes("fire") && data.reload === 0) {
      data.reload = RELOAD_SECONDS;
      data.shots++;
      shoot(self);
    }
    if (input.pressed.includes("use")) world.use(self);
    sufferSurroundings(self);
  },
  view: (self, context) => weaponView(self, context, () => self.data.shots),
});

export function isPlayer(entity: Entity): entity is Entity & EntityOf<typeof Player> {
  return entity.type === "player";
}

/** The station has no lava and no void, but the maps that a player opens do. */
function sufferSurroundings(player: Entity): void {
  const { world, position } = player;
  if (position.y < world.level.bounds.min.y - BOTTOM_OF_THE_VOID) world.damage(player, FULL_HEALTH);
  if (world.ticks % BURN.everyTicks !== 0) return;
  if (world.contentsAt(position) & (Contents.lava | Contents.slime)) world.damage(player, BURN.damage);
}
