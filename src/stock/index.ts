import type { Definition } from "../world/public.js";
import { Bobbing, Illusionary, Pendulum, Rotating, Static, UnknownBrush, Wall } from "./brushes.js";
import { Button } from "./button.js";
import { ChangeLevel, ChangeLevelTarget, Checkpoint } from "./campaign.js";
import { GoldKey, SilverKey } from "./door-keys.js";
import { Door } from "./door.js";
import { Lift } from "./lift.js";
import { Light } from "./light.js";
import { Branch, Compare, Counter, Gate, RandomChoice, Spawner, Toggle, Value } from "./logic.js";
import { markers } from "./markers.js";
import { Give, pickups } from "./pickups.js";
import { KeyRelay, TriggerCounter, TriggerRelay } from "./relays.js";
import { SecretDoor } from "./secret-door.js";
import { Delay, Kill, Print, Relay, Speaker, Timer } from "./targets.js";
import { Destination, Teleporter, TeleportTarget, WiredTeleporter } from "./teleporters.js";
import { JumpPad, Push } from "./throwing.js";
import { PathCorner, Train } from "./train.js";
import { Always, Hurt, Once, Secret, Trigger } from "./triggers.js";

/** The classes that Quake has and Quake III lacks. */
const fromQuake = {
  func_wall: Wall,
  func_illusionary: Illusionary,
  func_door_secret: SecretDoor,
  trigger_once: Once,
  trigger_secret: Secret,
  trigger_relay: TriggerRelay,
  trigger_counter: TriggerCounter,
  trigger_teleport_wired: WiredTeleporter,
  info_teleport_destination: Destination,
  item_key1: SilverKey,
  item_key2: GoldKey,
};

/** What turns levels into a game. */
const forCampaigns = {
  trigger_changelevel: ChangeLevel,
  target_changelevel: ChangeLevelTarget,
  trigger_checkpoint: Checkpoint,
  logic_compare: Compare,
  logic_branch: Branch,
  logic_random: RandomChoice,
  logic_spawner: Spawner,
  logic_value: Value,
};

/** What `adaptEntities` puts in a map. No mapper places these. */
export const standIns: readonly Definition[] = [UnknownBrush, KeyRelay];

/** What did not exist when replays of version 1 were recorded. */
export const sinceVersion1: readonly Definition[] = [
  ...Object.values({ ...fromQuake, ...forCampaigns }),
  ...standIns,
  Light,
];

/** Those of `sinceVersion1` that a save of that version gains when it is continued, since they change no move. */
export const joiningVersion1: readonly Definition[] = [Light];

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
  light: Light,
  ...fromQuake,
  ...forCampaigns,
};

/** The entities that every world knows, by classname. */
export const stock: Readonly<typeof named & Record<string, Definition>> = Object.freeze({
  ...named,
  ...Object.fromEntries([...markers, ...pickups].map((definition) => [definition.name, definition])),
});
