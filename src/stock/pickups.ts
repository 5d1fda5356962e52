import { Box3, Vector3 } from "three";
import { defineEntity, type Entity, MAP_UNIT, t } from "../world/public.js";
import { countOf, hasInventory, roomFor } from "./carrying.js";
import { isForOtherModes, modeKeys } from "./game-modes.js";
import { isItem, type Item, ITEMS } from "./items.js";
import { COLORS, seconds, vary } from "./keys.js";
import { placeOf } from "./markers.js";
import { isLivingPlayer } from "./nearby.js";
import { Health } from "./parts/health.js";
import { showPickup } from "./pickup-view.js";
import { playAt } from "./sounds.js";

const RETURN_SOUND = "sound/items/respawn1.wav";
const BOX = new Box3(new Vector3().setScalar(-15 * MAP_UNIT), new Vector3().setScalar(15 * MAP_UNIT));
const LONGEST_DROP = 4096 * MAP_UNIT;
const FULL_HEALTH = 100;

function definePickup(item: Item) {
  const [model, shell] = item.models;
  return defineEntity({
    name: item.classname,
    doc: `A pickup: ${item.kind}.`,
    body: { box: BOX, solid: false },
    config: {
      count: t.integer({ default: item.count, doc: "How much it gives" }),
      wait: seconds(item.wait, "Seconds until it is back; -1 is never"),
      random: seconds(0, "The wait varies by up to this much"),
      team: t.string({ doc: "Of a team's pickups, one is there at a time" }),
      suspended: t.boolean({ doc: "It hangs in the air" }),
      ...modeKeys,
    },
    states: ["present", "gone"],
    inputs: { appear: t.signal(), give: t.signal({ doc: "Gives it to whoever set this off, wherever they are" }) },
    outputs: { taken: t.signal() },
    hangs: (self) => self.config.suspended,
    map: { flags: { suspended: 1 }, color: COLORS.pickup },
    model,
    assets: [item.sound, RETURN_SOUND, ...item.models.slice(1)],
    view: (_self, context) => showPickup(context, shell),

    start(self) {
      if (isForOtherModes(self.config)) return self.remove();
      if (!self.config.suspended) drop(self);
      if (teamOf(self)[0] === self && !isCalledFor(self)) return;
      self.visible = false;
      self.enter("gone");
    },
    on: {
      appear(self) {
        if (self.is("present")) return;
        self.cancel("respawn");
        self.visible = true;
        self.enter("present");
        playAt(self, RETURN_SOUND);
      },
      give(self) {
        if (self.world.activator) give(item, self.config.count, self.world.activator);
      },
    },
    timers: {
      respawn: (self) => self.world.random.pick(teamOf(self)).send("appear"),
    },
    touch(self, other) {
      const { config, world } = self;
      if (self.is("gone") || !isLivingPlayer(other) || isFull(other, item)) return;
      give(item, config.count, other);
      self.visible = false;
      self.enter("gone");
      if (config.wait >= 0) self.after(vary({ ...config, wait: config.wait || item.wait }, world.random), "respawn");
      self.out.taken();
    },
  });
}

export const pickups = ITEMS.map(definePickup);

export const Give = defineEntity({
  name: "target_give",
  doc: "Gives the pickups that it targets to whoever set it off.",
  config: { target: t.ref({ doc: "The pickups" }) },
  inputs: { give: t.signal() },
  map: { color: COLORS.target },
  on: {
    give({ config, world }) {
      const first = placeOf(config.target);
      for (const gift of first ? world.named(first.name) : []) if (isItem(gift.type)) gift.send("give");
    },
  },
});

/** A player with no armour or no inventory takes those pickups all the same, for the game to make something of. */
function isFull(player: Entity, { classname, kind, ammo }: Item): boolean {
  if (kind === "health") return Number(player.data.health) >= Number(player.config.health ?? FULL_HEALTH);
  if (kind === "armor") {
    return player.isA(Health) && player.config.maxArmor > 0 && player.data.armor >= player.config.maxArmor;
  }
  if (!hasInventory(player)) return false;
  if (kind !== "weapon") return roomFor(player, classname) === 0;
  return countOf(player, classname) > 0 && (!ammo || roomFor(player, ammo) === 0);
}

function give({ classname, kind, count: usual, ammo, sound }: Item, count: number, player: Entity): void {
  const { world } = player;
  if (kind === "health" && player.inputType("heal")) player.send("heal", count || usual);
  if (kind === "armor" && player.isA(Health)) player.send("addArmor", count || usual);
  if (kind !== "health" && kind !== "armor" && hasInventory(player)) {
    const isWeapon = kind === "weapon";
    if (isWeapon && countOf(player, classname) === 0) player.send("give", { name: classname, count: 1 });
    const name = isWeapon ? ammo : classname;
    if (name) player.send("give", { name, count: Math.max(0, count || usual) });
  }
  playAt(player, sound);
  world.announce("pickup", { item: classname, kind, count: count || usual, player });
}

function drop(pickup: Entity): void {
  const below = pickup.position.clone().setY(pickup.position.y - LONGEST_DROP);
  const floor = pickup.world.traceBox(pickup.position, below, BOX, { ignore: pickup });
  if (floor.fraction < 1 && !floor.startSolid) pickup.teleport(floor.point);
}

function teamOf(pickup: Entity): readonly Entity[] {
  const { team } = pickup.config;
  return team === ""
    ? [pickup]
    : pickup.world.all().filter((other) => other.config.team === team && isItem(other.type));
}

/** Whether it waits for a wire to make it appear, or for a `target_give`. */
function isCalledFor(pickup: Entity): boolean {
  const { name, world } = pickup;
  if (name === "") return false;
  const isGift = world.all(Give).some(({ config }) => placeOf(config.target)?.name === name);
  return isGift || world.manager.connections.some(({ to }) => to === pickup);
}
