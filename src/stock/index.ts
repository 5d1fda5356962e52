import type { Definition } from "../world/public.js";
import { Bobbing, Pendulum, Rotating, Static } from "./brushes.js";
import { Button } from "./button.js";
import { Door } from "./door.js";
import { Lift } from "./lift.js";
import { Counter, Gate, Toggle } from "./logic.js";
import { markers } from "./markers.js";
import { Give, pickups } from "./pickups.js";
import { Delay, Kill, Print, Relay, Speaker, Timer } from "./targets.js";
import { Teleporter, TeleportTarget } from "./teleporters.js";
import { JumpPad, Push } from "./throwing.js";
import { PathCorner, Train } from "./train.js";
import { Always, Hurt, Trigger } from "./triggers.js";

const named = {
  func_door: Door,
  func_button: Button,
  func_plat: Lift,
  func_train: Train,
  path_corner: PathCorner,
  func_rotating: Rotating,
  func_bobbing: Bobbing,
  func_pendulum: Pendulum,
  func_static: Static,
  func_timer: Timer,
  trigger_multiple: Trigger,
  trigger_push: JumpPad,
  trigger_teleport: Teleporter,
  trigger_hurt: Hurt,
  trigger_always: Always,
  target_speaker: Speaker,
  target_relay: Relay,
  target_delay: Delay,
  target_print: Print,
  target_push: Push,
  target_teleporter: TeleportTarget,
  target_kill: Kill,
  target_give: Give,
  logic_counter: Counter,
  logic_gate: Gate,
  logic_toggle: Toggle,
};

/** The entities that every world knows, by classname. */
export const stock: Readonly<typeof named & Record<string, Definition>> = Object.freeze({
  ...named,
  ...Object.fromEntries([...markers, ...pickups].map((definition) => [definition.name, definition])),
});
