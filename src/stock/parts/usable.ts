import { defineEntity, type Entity, t } from "../../world/public.js";
import { Button } from "../button.js";
import { Door } from "../door.js";
import { checkPart, redeclare } from "./options.js";

const config = { prompt: t.string({ default: "Use", doc: "What a player who looks at it is told" }) };

/** Something that a player can use, with words that say so. Change `data.prompt` for other words; "" hides them. */
export const Usable = defineEntity({
  name: "usable",
  config,
  data: { prompt: t.string() },
  inputs: { use: t.signal({ doc: "A player's use action" }) },
  outputs: { used: t.signal() },
  start(self) {
    self.data.prompt = self.config.prompt;
  },
  on: { use: (self) => self.out.used() },
});

/** `Usable` with another prompt than "Use", for a `with`. */
export function usable(options: { readonly prompt?: string } = {}): typeof Usable {
  checkPart(options, { prompt: "string" }, "usable");
  return defineEntity({ name: "usable defaults", with: [Usable], config: redeclare(config, options) });
}

/** What a player could use now, and the words for it. */
export interface Prompt {
  readonly target: Entity;
  readonly text: string;
}

/** For a HUD: the prompt of what a player looks at within reach. It changes nothing, and works on a client too. */
export function promptFor(player: Entity, reach?: number): Prompt | undefined {
  const target = player.removed || player.state === "dead" ? null : player.world.usable(player, reach);
  const text = target && wordsFor(target);
  return target && text ? { target, text } : undefined;
}

/** A stock door or button has a prompt only while using it would do something. */
function wordsFor(target: Entity): string {
  if (target.isA(Usable)) return target.data.prompt;
  if (target.isA(Button)) return target.is("out") && target.config.health <= 0 ? target.config.prompt : "";
  if (target.isA(Door)) {
    const answers = target.data.automatic || target.data.locked;
    return answers && target.is("closed") ? target.config.prompt : "";
  }
  return config.prompt.default;
}
