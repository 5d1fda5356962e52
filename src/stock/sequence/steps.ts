// A sequence's steps: as code writes them, and as the config that saves, editors and maps hold.
import { checkNumber, checkOptions, GuffError, type PropertyType, t, type ValueOf } from "../../world/public.js";
import { checkCondition } from "./condition-text.js";

/** What any step may have. A condition is text, such as `"gate.open"`, `"values.alarm"` or `"player.health < 50"`. */
export interface StepGuards {
  /** The step runs only if this holds. */
  readonly if?: string;
  /** The step runs only if this does not hold. */
  readonly unless?: string;
}

/** One step of a sequence. Entities go by their `targetname`. */
export type SequenceStep = StepGuards &
  (
    | { readonly wait: number }
    | { readonly say: string; readonly speaker?: string; readonly sound?: string; readonly seconds?: number }
    | { readonly print: string }
    | { readonly send: string; readonly value?: unknown }
    | { readonly until: string; readonly seconds?: number; readonly skippable?: boolean }
    | { readonly camera: string | null; readonly seconds?: number; readonly lookAt?: string }
    | { readonly letterbox: boolean }
  );

/** Each kind of step, with the keys that go with it. */
export const ACTIONS = {
  wait: [],
  say: ["speaker", "sound", "seconds"],
  print: [],
  send: ["value"],
  until: ["seconds", "skippable"],
  camera: ["seconds", "lookAt"],
  letterbox: [],
} as const;

/** What `camera: null` becomes. */
export const OWN_EYES = "player";

/** The first of its actions that is filled in counts. */
export const StepType = t.struct("guff:step", {
  wait: t.double({ min: 0, doc: "Waits this many seconds" }),
  say: t.string({ doc: "Shows a subtitle" }),
  print: t.string({ doc: "Shows a message, and goes on at once" }),
  send: t.string({ doc: "Sends to NAME.INPUT" }),
  until: t.string({ doc: "Waits for NAME.OUTPUT, or for a condition" }),
  camera: t.string({ doc: "Moves the camera to a name; to player, back to the eyes" }),
  letterbox: t.enum(["keep", "on", "off"]),
  seconds: t.double({ min: 0, doc: "How long a line or a move takes; the longest that until waits" }),
  speaker: t.string(),
  sound: t.string({ doc: "The line's recording" }),
  value: t.string({ doc: "What send sends: text, or JSON" }),
  lookAt: t.string(),
  if: t.string(),
  unless: t.string(),
  skippable: t.boolean({ default: true, doc: "Without it, a skip ends here" }),
});

/** Whether a config key holds a sequence's steps. */
export function holdsSteps(type: PropertyType | undefined): boolean {
  return type?.of?.name === StepType.name;
}

export type Step = ValueOf<typeof StepType>;

export function toConfig(steps: readonly SequenceStep[], name: string): Step[] {
  if (!Array.isArray(steps)) throw badStep(`${name}.steps`, "must be a list");
  return steps.map((step: SequenceStep, index) => readStep(step, `${name}.steps[${index}]`));
}

function readStep(step: SequenceStep, place: string): Step {
  const kinds = Object.keys(ACTIONS) as (keyof typeof ACTIONS)[];
  checkOptions(step, [...kinds, ...Object.values(ACTIONS).flat(), "if", "unless"] as never, place, "bad-definition");
  const given: Record<string, unknown> = Object.fromEntries(
    Object.entries(step).filter(([, value]) => value !== undefined),
  );
  const [action, second] = kinds.filter((kind) => kind in given);
  if (!action || second) throw badStep(place, `needs exactly one of ${kinds.join(", ")}`);
  checkOptions(given, [action, ...ACTIONS[action], "if", "unless"], place, "bad-definition");

  if (given.camera === null) given.camera = OWN_EYES;
  if (typeof given.letterbox === "boolean") given.letterbox = given.letterbox ? "on" : "off";
  else if (action === "letterbox") throw badStep(place, "needs true or false for its letterbox");
  if ("value" in given && typeof given.value !== "string") given.value = JSON.stringify(given.value);
  for (const [key, value] of Object.entries(given)) {
    const wanted = typeof StepType.default[key as keyof Step];
    if (wanted === "number") checkNumber(value as number, `${place}.${key}`, { min: 0 });
    if (typeof value !== wanted)
      throw badStep(`${place}.${key}`, `must be a ${wanted}, since steps are data that a save holds`);
    if (["send", "until", "if", "unless"].includes(key) && !/.\../.test(value as string)) {
      throw badStep(
        `${place}.${key}`,
        `must be a name, a dot and a word, such as "gate.open", not "${value as string}"`,
      );
    }
    if (["until", "if", "unless"].includes(key)) checkCondition(value as string, `${place}.${key}`, "bad-definition");
  }
  return { ...StepType.default, ...given };
}

function badStep(place: string, problem: string): GuffError {
  return new GuffError("bad-definition", `${place} ${problem}.`);
}
