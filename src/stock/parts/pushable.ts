import { defineEntity, t } from "../../world/public.js";
import { checkPart, redeclare } from "./options.js";

const LIGHTEST = 0.001;
const config = { mass: t.float({ default: 80, min: LIGHTEST, doc: "In kilograms" }) };

/** Lets impulses, such as a weapon's knock-back, throw an entity that walks. The stock `Player` has it. */
export const Pushable = defineEntity({
  name: "pushable",
  config,
  inputs: { push: t.vec3({ doc: "An impulse, in newton-seconds" }) },
  on: { push: (self, impulse) => void self.velocity.addScaledVector(impulse, 1 / self.config.mass) },
});

/** `Pushable` with another mass than 80 kilograms, for a `with`. */
export function pushable(options: { readonly mass?: number } = {}): typeof Pushable {
  checkPart(options, { mass: { min: LIGHTEST } }, "pushable");
  return defineEntity({ name: "pushable defaults", with: [Pushable], config: redeclare(config, options) });
}
