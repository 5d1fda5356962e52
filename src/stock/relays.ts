// In Quake's maps, whatever fires may also wait (`delay`), show a `message` and remove things (`killtarget`). A relay does
// all three, and `adaptEntities` puts one behind every other entity that has such a key.
import { defineEntity, type Entity, t } from "../world/public.js";
import { COLORS, seconds } from "./keys.js";

function defineRelay<Name extends string>(name: Name, doc: string) {
  return defineEntity({
    name,
    doc,
    config: {
      delay: seconds(0, "Seconds until it acts. Each signal has a wait of its own"),
      message: t.string({ doc: "Shown to whoever set it off" }),
      killtarget: t.vector(t.ref(), { doc: "What it removes" }),
    },
    data: { waiting: t.vector(t.struct("signal", { until: t.double(), activator: t.ref() })) },
    inputs: { fire: t.signal() },
    outputs: { fired: t.signal() },
    map: { color: COLORS.logic },
    on: {
      fire(self) {
        const { config, data, world } = self;
        if (config.delay <= 0) return act(self);
        if (data.waiting.length === 0) self.after(config.delay, "act");
        data.waiting.push({ until: world.time + config.delay, activator: world.activator });
      },
    },
    timers: {
      act(self) {
        const { data, world } = self;
        const [first, ...rest] = data.waiting;
        data.waiting = rest;
        if (rest.length > 0) self.after(Math.max(0, rest[0].until - world.time), "act");
        world.activator = (first?.activator ?? null) as Entity | null;
        act(self);
      },
    },
  });
}

interface Acting {
  readonly world: Entity["world"];
  readonly config: { readonly message: string; readonly killtarget: readonly unknown[] };
  readonly out: { fired(): void };
}

function act({ world, config, out }: Acting): void {
  if (config.message) tell(world, config.message);
  out.fired();
  for (const doomed of config.killtarget as (Entity | null)[]) if (doomed && !doomed.removed) world.remove(doomed);
}

/** Shows a message to the player who began the chain, or else to all. Quake's maps write a line break as `\n`. */
export function tell(world: Entity["world"], message: string): void {
  world.print(message.replaceAll("\\n", "\n"), world.activator?.isPlayer ? world.activator : undefined);
}

export const TriggerRelay = defineRelay("trigger_relay", "Passes a signal on, perhaps later.");

export const KeyRelay = defineRelay("key_relay", "Carries out another entity's delay, message and killtarget.");

export const TriggerCounter = defineEntity({
  name: "trigger_counter",
  doc: "Fires once, when it has counted enough signals.",
  config: {
    count: t.integer({ default: 2, doc: "How many it takes" }),
    silent: t.boolean({ doc: "It does not tell how many are left" }),
  },
  data: { value: t.integer() },
  inputs: { add: t.signal() },
  outputs: { fired: t.signal() },
  map: { flags: { silent: 1 }, color: COLORS.logic },
  on: {
    add(self) {
      const left = (self.config.count || 2) - ++self.data.value;
      if (left >= 0 && !self.config.silent) tell(self.world, left > 0 ? `${left} more to go.` : "Sequence complete.");
      if (left === 0) self.out.fired();
    },
  },
});
