import { Box3, Vector3 } from "three";
import { defineEntity, type Entity, MAP_UNIT, t } from "../world/public.js";
import { countOf } from "./carrying.js";
import { hurt, squeeze } from "./damage.js";
import { COLORS, directionKeys, length, model2, seconds } from "./keys.js";
import { isLivingPlayer, noticedIn, notices } from "./nearby.js";
import { tell } from "./relays.js";
import { isAt, recallActivator, slidAside, slide, slidingData } from "./sliding.js";
import { noiseFile, playAt, playQuakeSound, quakeAsset, quakeSound } from "./sounds.js";

const START_SOUND = "sound/movers/doors/dr1_strt.wav";
const END_SOUND = "sound/movers/doors/dr1_end.wav";
/** How far before and behind itself a door notices players. */
const REACH = 120 * MAP_UNIT;
/** The seconds between two refusals of a locked door. */
const REFUSAL_PAUSE = 3;

export const Door = defineEntity({
  name: "func_door",
  doc: "Slides aside. It opens for a player who comes near, unless it has a name or health.",
  body: { brush: true, solid: true },
  config: {
    ...directionKeys,
    speed: length(400, "How fast it moves"),
    wait: seconds(2, "Seconds before it closes again; -1 stays open"),
    lip: length(8, "How much of it still shows when it is open"),
    dmg: t.float({ default: 2, doc: "Damage to whoever blocks it" }),
    health: t.float({ doc: "Above 0, a shot opens it" }),
    team: t.string({ doc: "Doors of one team move, lock and unlock together" }),
    locked: t.boolean({ doc: "It does not open until it gets `unlock`" }),
    key: t.string({ doc: "It is locked until someone who carries this item tries it" }),
    takesKey: t.boolean({ doc: "Unlocking it uses up the key" }),
    notices,
    prompt: t.string({ default: "Open", doc: "What a player who looks at it is told" }),
    message: t.string({ doc: "Shown to whoever tries it while it is locked, or waits for a wire" }),
    noise: t.string({ doc: "The sound of it starting to move" }),
    startOpen: t.boolean({ doc: "It waits aside, and goes to where it was drawn" }),
    crusher: t.boolean({ doc: "It does not turn back when it is blocked" }),
    toggles: t.boolean({ doc: "`open` closes it again, once it is open" }),
    model2,
  },
  data: {
    ...slidingData,
    locked: t.boolean(),
    automatic: t.boolean({ doc: "It opens for players between `nearMin` and `nearMax`" }),
    nearMin: t.vec3(),
    nearMax: t.vec3(),
  },
  states: ["closed", "opening", "open", "closing"],
  inputs: {
    open: t.signal({ doc: "Opens it, or keeps it open for longer" }),
    close: t.signal(),
    toggle: t.signal(),
    lock: t.signal(),
    unlock: t.signal(),
    use: t.signal({ doc: "A player's use action" }),
    damage: t.float(),
  },
  outputs: { opened: t.signal(), closed: t.signal(), refused: t.signal({ doc: "It was tried while locked" }) },
  shutAt: ({ config, data }) => (config.startOpen ? data.away : data.rest),
  model: (self) => self.config.model2,
  map: { lengths: ["speed", "lip"], plain: ["angles"], flags: { startOpen: 1, crusher: 4 }, color: COLORS.mover },
  assets: [(self) => startSound(self, self.config.noise), quakeAsset(END_SOUND)],

  start(self) {
    const { config, data } = self;
    const aside = slidAside(self, config);
    data.rest = config.startOpen ? aside : self.position;
    data.away = config.startOpen ? self.position : aside;
    data.locked = teamOf(self).some(startsLocked);
    if (config.startOpen) self.teleport(aside);
    self.after(0, "meetTeam");
  },

  on: {
    open(self) {
      const { config, data, world } = self;
      const opener = world.activator;
      const keyhole = data.locked && opener && keyholeFor(self, opener);
      if (keyhole) {
        if (keyhole.config.takesKey) opener.send("take", { name: keyhole.config.key, count: 1 });
        data.locked = false;
        tellTeam(self, "unlock");
      }
      if (data.locked) {
        if (self.remaining("mayRefuse") !== undefined) return;
        self.after(REFUSAL_PAUSE, "mayRefuse");
        // Where the doors of a team have one message, one speaks for all.
        const speaks = teamOf(self).find((door) => door.config.message === config.message) === self;
        if (config.message && (speaks || !data.automatic)) world.print(config.message, opener ?? undefined);
        self.out.refused();
      } else if (self.is("closed", "closing")) {
        data.activator = world.activator;
        self.enter("opening");
        playAt(self, startSound(self, config.noise));
        tellTeam(self, "open");
      } else if (self.is("open") && config.toggles && !data.automatic) {
        self.send("close");
      } else if (self.is("open")) {
        const [leader] = teamOf(self);
        if (leader !== self) leader.send("open");
        else if (config.wait >= 0) self.after(config.wait, "close");
      }
    },
    close(self) {
      if (self.is("closed", "closing")) return;
      self.cancel("close");
      self.enter("closing");
      playAt(self, startSound(self, self.config.noise));
      tellTeam(self, "close");
    },
    toggle: (self) => self.send(self.is("closed", "closing") ? "open" : "close"),
    lock(self) {
      if (!self.data.locked) tellTeam(self, "lock");
      self.data.locked = true;
    },
    unlock(self) {
      if (self.data.locked) tellTeam(self, "unlock");
      self.data.locked = false;
    },
    use(self) {
      if (self.data.automatic || self.data.locked) self.send("open");
    },
    damage(self) {
      if (self.config.health > 0) self.send("open");
    },
  },

  timers: {
    // Its mates may not have taken their places yet when it starts.
    meetTeam(self) {
      const team = teamOf(self);
      const near = approachesOf(team);
      self.data.automatic = team.every(opensByItself);
      self.data.nearMin = near.min;
      self.data.nearMax = near.max;
    },
    close: (self) => self.send("close"),
    mayRefuse() {},
    mayExplain() {},
  },
  touch(self, other) {
    const { config, data } = self;
    const waitsForWire = self.is("closed") && !data.automatic && !startsLocked(self) && !data.locked && !data.activator;
    if (!waitsForWire || !config.message || !isLivingPlayer(other)) return;
    if (teamOf(self).some((door) => door.remaining("mayExplain") !== undefined)) return;
    self.after(REFUSAL_PAUSE, "mayExplain");
    tell(self.world, config.message);
  },

  tick(self, step) {
    const { config, data, world } = self;
    if (self.is("opening", "closing")) {
      const isOpening = self.is("opening");
      const goal = isOpening ? data.away : data.rest;
      const blocker = slide(self, goal, (config.speed || 400 * MAP_UNIT) * step);
      if (blocker && config.crusher) {
        squeeze(self, blocker, config.dmg, step);
      } else if (blocker) {
        if (config.dmg > 0) hurt(blocker, config.dmg, self);
        self.send(isOpening ? "close" : "open");
      } else if (isAt(self, goal)) {
        self.enter(isOpening ? "open" : "closed");
        playQuakeSound(self, END_SOUND);
        recallActivator(self);
        self.out[isOpening ? "opened" : "closed"]();
        if (isOpening && config.wait >= 0 && teamOf(self)[0] === self) self.after(config.wait, "close");
      }
    }

    if (!data.automatic || self.is("opening")) return;
    const near = new Box3(new Vector3().copy(data.nearMin), new Vector3().copy(data.nearMax));
    const visitors = noticedIn(world, near, config.notices);
    if (visitors.length === 0) return;
    world.activator = visitors.find((visitor) => data.locked && keyholeFor(self, visitor)) ?? visitors[0];
    self.send("open");
  },
});

function startSound({ world }: Entity, noise: string): string | undefined {
  return noiseFile(world, noise) ?? quakeSound(world, START_SOUND);
}

/** The leader, who times the team's wait, comes first. */
function teamOf(door: Entity): readonly Entity[] {
  const { team } = door.config;
  return team === "" ? [door] : door.world.all(door.type).filter((other) => other.config.team === team);
}

function startsLocked({ config }: Entity): boolean {
  return Boolean(config.locked || config.key);
}

/** The door of a team whose key someone carries. */
function keyholeFor(door: Entity, opener: Entity): Entity | undefined {
  return teamOf(door).find(({ config }) => config.key !== "" && countOf(opener, String(config.key)) > 0);
}

function tellTeam(door: Entity, input: string): void {
  for (const mate of teamOf(door)) if (mate !== door) mate.send(input);
}

/** A locked door needs its name for `unlock`, so there only a wire to `open` says that something else opens it. */
function opensByItself(door: Entity): boolean {
  if (Number(door.config.health) > 0) return false;
  if (door.name === "") return true;
  const wires = startsLocked(door) ? door.world.manager.connections : undefined;
  return wires?.every(({ to, input }) => to !== door || (input !== "open" && input !== "toggle")) ?? false;
}

/** The team's box, grown along its thinnest side. */
function approachesOf(team: readonly Entity[]): Box3 {
  const box = team.reduce((all, door) => all.union(door.bounds()), new Box3());
  const size = box.getSize(new Vector3());
  const thinnest = (["x", "z", "y"] as const).reduce((best, axis) => (size[axis] < size[best] ? axis : best));
  box.min[thinnest] -= REACH;
  box.max[thinnest] += REACH;
  return box;
}
