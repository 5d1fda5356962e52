import { defineEntity, Surface, t } from "../../world/public.js";
import { Health } from "./health.js";
import { checkPart, redeclare, ZERO_OR_MORE } from "./options.js";

const config = {
  safeFall: t.float({ default: 4, min: 0, doc: "The longest fall that does no harm" }),
  fallDamage: t.float({ default: 10, min: 0, doc: "The damage for each metre beyond that" }),
};

const FallDamage = defineEntity({
  name: "fall damage",
  with: [Health],
  config,
  data: { airborne: t.boolean({ visibility: "owner" }) },
  map: { lengths: ["safeFall"] },
  tick(self) {
    const { world, data, landingSpeed } = self;
    const hasLanded = data.airborne && landingSpeed > 0;
    data.airborne = !self.onGround;
    if (!hasLanded || self.groundFlags & Surface.noDamage) return;
    const excess = (landingSpeed * landingSpeed) / (2 * world.gravity) - self.config.safeFall;
    if (excess > 0) self.send("damage", excess * self.config.fallDamage);
  },
});

/** For `fallDamage`. */
export interface FallDamageOptions {
  /** The longest fall that does no harm, in metres. Default: 4. */
  readonly safeHeight?: number;
  /** The damage for each metre beyond that. Default: 10. */
  readonly perMetre?: number;
}

/** Hurts a walker that lands hard, unless on `common/cushion` or in deep water. It brings `Health` with it. */
export function fallDamage(options: FallDamageOptions = {}): typeof Health {
  checkPart(options, { safeHeight: ZERO_OR_MORE, perMetre: ZERO_OR_MORE }, "fallDamage");
  const defaults = redeclare(config, { safeFall: options.safeHeight, fallDamage: options.perMetre });
  return defineEntity({ name: "fall damage defaults", with: [FallDamage], config: defaults });
}
