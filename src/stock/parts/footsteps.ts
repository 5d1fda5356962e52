import { Vector3 } from "three";
import { Contents, defineEntity, defineEvent, type Entity, Surface, t, type ValueOf } from "../../world/public.js";
import { checkPart, POSITIVE, ZERO_OR_MORE } from "./options.js";

const SURFACES = ["default", "metal", "dust", "flesh", "slick", "water", "ladder"] as const;
const FLAGS = {
  ladder: Surface.ladder,
  metal: Surface.metalSteps,
  dust: Surface.dust,
  flesh: Surface.flesh,
  slick: Surface.slick,
};
const LIQUIDS = Contents.water | Contents.slime | Contents.lava;
const UNDERFOOT = Contents.solid | Contents.playerClip;
/** In metres: how far above the soles water is felt, and how far below them the ground. */
const ANKLE = 0.1;
/** Landing from a fall faster than this, in metres a second, makes a step. */
const AUDIBLE_FALL = 2;
/** Rungs are closer together than strides. */
const RUNGS_A_STRIDE = 2;

const Step = t.struct("Footstep", { surface: t.enum(SURFACES), texture: t.string() });

/** The kind of ground that a foot came down on. */
export type FootstepSurface = "default" | "metal" | "dust" | "flesh" | "slick" | "water" | "ladder";

/** A step of an entity with `footsteps`: the kind of ground, and the name of its texture, if it has one. */
export const Footstep = defineEvent("guff:footstep", Step, { reach: "hearing" });

/** For `footsteps`. */
export interface FootstepsOptions {
  /** The metres from one step to the next. Default: 2.5. */
  readonly stride?: number;
  /** A sound for each kind of surface, or for the name of a texture. `default` stands in for those not listed. */
  readonly sounds?: Readonly<Partial<Record<FootstepSurface | (string & {}), string>>>;
  /** Default: 0.5. */
  readonly volume?: number;
}

/** Emits `Footstep` as a walker steps, lands and climbs. One who crouches or swims makes no steps. */
export function footsteps(options: FootstepsOptions = {}) {
  checkPart(options, { stride: POSITIVE, sounds: "object", volume: ZERO_OR_MORE }, "footsteps");
  const { stride = 2.5, volume = 0.5 } = options;
  const sounds = new Map(Object.entries(options.sounds ?? {}));
  return defineEntity({
    name: "footsteps",
    data: { stride: t.double({ visibility: "server", doc: "Metres since the last step" }) },
    events: [Footstep],
    assets: [...sounds.values()].flatMap((path) => path ?? []),
    tick(self, step) {
      const { data, world, velocity } = self;
      if (world.isClient || self.swimming || self.crouching) return;
      if (!self.onGround && !self.climbing) {
        if (velocity.y < -AUDIBLE_FALL) data.stride = stride;
        return;
      }
      data.stride += velocity.length() * step * (self.climbing ? RUNGS_A_STRIDE : 1);
      if (data.stride < stride) return;
      data.stride %= stride;
      if (self.groundFlags & Surface.noSteps) return;

      const ground = groundUnder(self);
      world.emit(Footstep, ground, { at: self });
      const sound = sounds.get(ground.texture) ?? sounds.get(ground.surface) ?? sounds.get("default");
      if (sound) world.sound(sound, { at: self, volume });
    },
  });
}

function groundUnder(walker: Entity): ValueOf<typeof Step> {
  const { world, position, box, groundFlags } = walker;
  const below = new Vector3(0, -ANKLE, 0).add(position);
  // The level alone is traced: a trace that ignores a player would count as a shot on a server.
  const texture = walker.onGround ? world.level.traceBox(position, below, box!, UNDERFOOT).texture : "";
  const ankle = new Vector3(0, box!.min.y + ANKLE, 0).add(position);
  if (world.contentsAt(ankle, LIQUIDS)) return { surface: "water", texture };
  const [surface = "default"] = Object.entries(FLAGS).find(([, flag]) => groundFlags & flag) ?? [];
  return { surface: surface as FootstepSurface, texture };
}
