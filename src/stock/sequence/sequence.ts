/**
 * A sequence plays a list of steps: a cutscene, a conversation, a scripted trap.
 *
 * Its steps are config (`steps.ts`), and how far it has come is data, so it saves midway and reaches clients as any
 * entity does. The system `sequences` runs the steps at the end of each tick. No handler is running then, so all that
 * follows from one step's message has happened before the next step, whether the sequence is played or skipped.
 * `sequence-view.ts` reads the data, and shows the subtitles, the letterbox and the camera.
 */
import { addViewpoints, checkOptions, defineEntity, defineSystem, type EntityOf } from "../../world/public.js";
import { filterInput, type PlayerInput, type System, type SystemView, t, type World } from "../../world/public.js";
import { COLORS } from "../keys.js";
import { advance, playbackData, watchOutputs } from "./playback.js";
import { type SequenceStep, StepType, toConfig } from "./steps.js";

const HELD: PlayerInput = Object.freeze({ moveX: 0, moveY: 0, turnYaw: 0, turnPitch: 0, down: [], pressed: [] });
const SKIPPING: PlayerInput = Object.freeze({ ...HELD, pressed: ["skip"] });

const config = {
  steps: t.vector(StepType),
  holdsPlayers: t.boolean({ default: true, doc: "Players stand still while the camera is away" }),
  skippable: t.boolean({ default: true, doc: "A player who is held may skip it, by jumping" }),
};

const sequences: System<void> = defineSystem({
  name: "guff:sequences",
  start(world, { on, all }): void {
    on("end", () => {
      const problems: unknown[] = [];
      const wantsSkip = world.players.some(({ input }) => input.pressed.includes("skip"));
      for (const self of all(Sequence)) {
        if (wantsSkip && isHolding(self) && self.config.skippable) self.send("skip");
        if (self.is("playing")) advance(self, problems);
      }
      if (problems.length > 0) throw problems[0];
    });
    filterInput(world, (input) => {
      if (!world.all(Sequence).some(isHolding)) return input;
      return input.pressed.includes("jump") || input.pressed.includes("skip") ? SKIPPING : HELD;
    });
    addViewpoints(world, () => filming(world).flatMap(({ data }) => [data.from.position, data.to.position]));
  },
  async view(): Promise<{ default: SystemView }> {
    const { showSequences } = await import("./sequence-view.js");
    return { default: showSequences(({ world }) => world.all(Sequence)) };
  },
});

/** What every sequence has in its `with`. `world.all(Sequence)` finds them all. */
export const Sequence = defineEntity({
  name: "sequence",
  doc: "Plays a list of steps.",
  systems: [sequences],
  config,
  data: playbackData,
  states: ["idle", "playing", "finished"],
  inputs: {
    play: t.signal({ doc: "Starts it, unless it is playing" }),
    skip: t.signal({ doc: "Runs the remaining steps without waiting" }),
    hear: t.string({ doc: "Its own wires tell it here of the outputs that it waits for" }),
  },
  outputs: { finished: t.signal() },
  map: { color: COLORS.logic },
  on: {
    play(self) {
      if (self.is("playing")) return;
      Object.assign(self.data, { step: 0, hasBegun: false, isSkipping: false, activator: self.world.activator });
      self.enter("playing");
      // An output may come before the step that waits for it.
      for (const { until } of self.config.steps) if (until) watchOutputs(self, until);
    },
    skip(self) {
      if (self.is("playing")) self.data.isSkipping = true;
    },
    hear({ data }, output) {
      if (!data.heard.includes(output)) data.heard.push(output);
    },
  },
  timers: { step() {} },
});

function filming(world: World): EntityOf<typeof Sequence>[] {
  return world.all(Sequence).filter(({ data }) => data.shot !== "none");
}

function isHolding({ config: { holdsPlayers }, data }: EntityOf<typeof Sequence>): boolean {
  return holdsPlayers && data.shot !== "none";
}

/** What `defineSequence` takes. */
export interface SequenceSpec {
  /** Its classname in maps. */
  readonly name: string;
  readonly doc?: string;
  readonly steps: readonly SequenceStep[];
  /** Whether players stand still while the camera is away. Default: true. */
  readonly holdsPlayers?: boolean;
  /** Whether a player who is held may skip it, by jumping. Its input `skip` always works. Default: true. */
  readonly skippable?: boolean;
}

/** Defines an entity that plays a list of steps when it is sent `play`. List it in `entities`, and place it in a map. */
export function defineSequence(spec: SequenceSpec): typeof Sequence {
  checkOptions(spec, ["name", "doc", "steps", "holdsPlayers", "skippable"], "defineSequence", "bad-definition");
  const { name, doc = "A sequence.", holdsPlayers = true, skippable = true } = spec;
  const steps = toConfig(spec.steps, name);
  return defineEntity({
    name,
    doc,
    with: [Sequence],
    config: {
      steps: t.vector(StepType, { default: steps }),
      holdsPlayers: t.boolean({ default: holdsPlayers, doc: config.holdsPlayers.doc }),
      skippable: t.boolean({ default: skippable, doc: config.skippable.doc }),
    },
    assets: steps.flatMap(({ sound }) => sound || []),
  });
}
