// Runs a sequence's steps. Each begins once, and is then asked in each tick whether it is over.
import { Vector3 } from "three";
import { type Component, type EntitySelf, exact, findPlaces, GuffError, isEntity, t } from "../../world/public.js";
import type { PropertyType, ValueOf, World } from "../../world/public.js";
import { checkCondition, splitPath, subjectOf } from "./condition-text.js";
import { findAll, findKnown, holds, isInState } from "./conditions.js";
import { OWN_EYES, type Step } from "./steps.js";

/** A line with no `seconds` shows for long enough to read. */
const READING = { leastSeconds: 1.5, lettersPerSecond: 15 };
/** The states of a door or a lift that has yet to arrive. */
const UNDER_WAY = new Set(["opening", "closing", "rising", "sinking"]);

const Pose = t.struct("guff:pose", { position: t.vec3(), yaw: t.double(), pitch: t.double() });
export type Pose = ValueOf<typeof Pose>;

export const playbackData = {
  step: t.integer({ doc: "The index of the present step" }),
  hasBegun: t.boolean(),
  isSkipping: t.boolean(),
  activator: t.entity(undefined, { doc: "Who set it off" }),
  heard: t.vector(t.string(), { doc: "The awaited outputs that have come" }),
  line: t.string({ doc: "The subtitle that shows" }),
  speaker: t.string(),
  letterbox: t.boolean(),
  shot: t.enum(["none", "fromEyes", "between", "toEyes"], { doc: "The camera's last move" }),
  shotTime: t.double({ doc: "The world's time as that began" }),
  shotStep: t.integer(),
  from: Pose,
  to: Pose,
};

export type PlaybackSignature = {
  config: {
    steps: PropertyType<readonly Step[]>;
    holdsPlayers: PropertyType<boolean>;
    skippable: PropertyType<boolean>;
  };
  data: typeof playbackData;
  inputs: { hear: PropertyType<string, "string"> };
  outputs: { finished: PropertyType<void, "signal"> };
  state: "idle" | "playing" | "finished";
  trigger: string;
  parts: Record<never, never>;
};

type Self = EntitySelf<PlaybackSignature, "step">;

/** Runs steps until one has to wait. A step that fails is passed over, so that no player stays held. */
export function advance(self: Self, problems: unknown[]): void {
  const { data } = self;
  const attempt = (work: () => boolean): boolean => {
    try {
      return work();
    } catch (cause) {
      const message = `${self.type}.steps[${data.step}]: ${cause instanceof Error ? cause.message : String(cause)}`;
      problems.push(new GuffError("bad-step", message, { cause }));
      return true;
    }
  };

  while (!self.removed && data.step < self.config.steps.length) {
    const step = self.config.steps[data.step];
    if (!attempt(() => (!data.hasBegun && !begin(self, step)) || isOver(self, step))) return followCamera(self);
    self.cancel("step");
    Object.assign(data, { step: data.step + 1, hasBegun: false, line: "", speaker: "" });
    if (data.shot === "toEyes") data.shot = "none";
  }
  if (!self.removed) finish(self);
}

/** Tells whether the step applies. */
function begin(self: Self, step: Step): boolean {
  const { world, data } = self;
  if ((step.if && !ask(world, step.if)) || (step.unless && ask(world, step.unless))) return false;
  data.hasBegun = true;
  let { seconds } = step;
  if (step.wait > 0) {
    seconds = step.wait;
  } else if (step.say) {
    seconds ||= Math.max(READING.leastSeconds, step.say.length / READING.lettersPerSecond);
    Object.assign(data, { line: step.say, speaker: step.speaker });
  } else if (step.print) {
    world.print(step.print);
  } else if (step.send) {
    send(self, step);
  } else if (step.until) {
    // One that was spawned since the start has no wire yet.
    if (!watchOutputs(self, step.until)) ask(world, step.until);
    if (!step.skippable) data.isSkipping = false;
  } else if (step.camera) {
    moveCamera(self, step);
  } else if (step.letterbox !== "keep") {
    data.letterbox = step.letterbox === "on";
  }
  if (seconds > 0) self.after(seconds, "step");
  return true;
}

function isOver(self: Self, step: Step): boolean {
  const { world, data } = self;
  const isTimeUp = self.remaining("step") === undefined;
  // Played, it would get no farther than this before the players have left.
  const maySkip = data.isSkipping && world.nextLevel === undefined;
  if (!step.until) return isTimeUp || (maySkip && !isAwaitingMover(self));

  const subject = subjectOf(step.until);
  const isGone = subject !== undefined && findAll(world, subject.name).length === 0;
  if (!step.skippable) data.isSkipping = false;
  const isSkipped = maySkip && step.skippable && !mustWaitFor(self, subject?.name);
  const hasCome = data.heard.includes(step.until) || holds(world, step.until);
  if (!(hasCome || isGone || isSkipped || (step.seconds > 0 && isTimeUp))) return false;
  data.heard = data.heard.filter((output) => output !== step.until);
  return true;
}

/** A skip waits for what the sequence has set going, if a later step would cut that short or may depend on it. */
function mustWaitFor({ config: { steps }, data }: Self, name: string | undefined): boolean {
  const sendsToIt = ({ send: path }: Step): boolean => splitPath(path)[0].toLowerCase() === name?.toLowerCase();
  const later = steps.slice(data.step + 1);
  return (
    steps.slice(0, data.step).some(sendsToIt) &&
    later.some((step) => sendsToIt(step) || (step.send && (step.if || step.unless)))
  );
}

/** A pause may be there to give a door or a lift its time. */
function isAwaitingMover(self: Self): boolean {
  const names = new Set(self.config.steps.flatMap(({ send: path }) => (path ? splitPath(path)[0] : [])));
  const isUnderWay = (name: string): boolean => findAll(self.world, name).some(({ state }) => UNDER_WAY.has(state));
  return [...names].some((name) => isUnderWay(name) && mustWaitFor(self, name));
}

/** As `holds`, but a state that the entity does not have is an error. */
function ask(world: World, condition: string): boolean {
  // A wiring file's steps have not been through defineSequence.
  checkCondition(condition, "A condition", "bad-step");
  const subject = subjectOf(condition);
  if (subject && !subject.compares) {
    for (const each of findKnown(world, subject.name)) if (!isInState(each, subject.word)) each.is(subject.word);
  }
  return holds(world, condition);
}

/** Wires an awaited output to the sequence, so that a save keeps the wait. Tells whether it is an output at all. */
export function watchOutputs(self: Self, path: string): boolean {
  const subject = subjectOf(path);
  if (!subject || subject.compares) return false;
  const { manager } = self.world;
  const sources = findAll(self.world, subject.name).filter((each) => each.outputType(subject.word));
  const wired = new Set(
    manager.connections.flatMap(({ from, to, value }) => (to === self && value === path ? from : [])),
  );
  for (const source of sources) {
    if (!wired.has(source)) manager.connect(source, subject.word, self as Component, "hear", { value: path });
  }
  return sources.length > 0;
}

function send({ world, data }: Self, step: Step): void {
  const [name, input] = splitPath(step.send);
  // What it told before this message is no answer to it.
  data.heard = data.heard.filter((output) => splitPath(output)[0].toLowerCase() !== name.toLowerCase());
  for (const target of findKnown(world, name)) {
    const type = target.inputType(input);
    const isText = typeof type?.default === "string";
    world.activator = data.activator;
    if (isText) target.send(input, step.value);
    else target.send(input, step.value === "" ? undefined : JSON.parse(step.value));
  }
}

function moveCamera({ world, data }: Self, step: Step): void {
  const isAway = data.shot !== "none";
  const isHome = step.camera === OWN_EYES;
  if (isHome && !isAway) return;
  const to = isHome ? data.to : poseOf(world, step);
  if (!to) throw new GuffError("bad-step", `Nothing has the targetname "${step.camera}".`);
  if (step.lookAt) findKnown(world, step.lookAt);
  const outward = isAway ? "between" : "fromEyes";
  const shot = isHome ? "toEyes" : outward;
  Object.assign(data, { from: isAway ? data.to : to, to, shot, shotTime: world.time, shotStep: data.step });
}

/** A camera may ride on a mover, or watch one. */
function followCamera({ world, data, config }: Self): void {
  const step: Step | undefined = config.steps[data.shotStep];
  if (step?.camera && (data.shot === "fromEyes" || data.shot === "between")) data.to = poseOf(world, step) ?? data.to;
}

function poseOf(world: World, { camera, lookAt }: Step): Pose | undefined {
  const place = placeOf(world, camera);
  const target = lookAt ? placeOf(world, lookAt) : undefined;
  if (!place || !target) return place;
  const { x, y, z } = new Vector3().subVectors(target.position, place.position);
  return { position: place.position, yaw: exact.atan2(0 - x, 0 - z), pitch: exact.atan2(y, exact.hypot(x, z)) };
}

/** An entity's middle; or a point of the map that is not played, such as an `info_notnull`. */
function placeOf(world: World, name: string): Pose | undefined {
  const entity = findAll(world, name).find(isEntity);
  const place = entity ?? findPlaces(world.level, name).at(0);
  return (
    place && {
      position: entity?.bounds().getCenter(new Vector3()) ?? place.position,
      yaw: place.yaw,
      pitch: place.pitch,
    }
  );
}

function finish(self: Self): void {
  const { world, data } = self;
  for (const wire of world.manager.connections) {
    if (wire.to === self && wire.input === "hear") world.manager.disconnect(wire);
  }
  const { activator } = data;
  // One that was skipped ends as one that was played.
  for (const [key, type] of Object.entries(playbackData)) Object.assign(data, { [key]: type.default });
  world.activator = activator;
  self.enter("finished");
  world.activator = activator;
  self.out.finished();
}
