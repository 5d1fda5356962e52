import { Box3, Vector3 } from "three";
import { defineEntity, t } from "../../world/public.js";
import { roomFor } from "../carrying.js";
import { isLivingPlayer } from "../nearby.js";
import { playAt } from "../sounds.js";
import { Health } from "./health.js";
import { checkPart, redeclare, ZERO_OR_MORE } from "./options.js";

const config = {
  item: t.string({ doc: "What it puts in an inventory" }),
  count: t.integer({ default: 1, min: 0, doc: "How many of the item" }),
  heal: t.float({ min: 0, doc: "The health that it gives" }),
  addArmor: t.float({ min: 0, doc: "The armour that it gives" }),
  message: t.string({ doc: "Shown to whoever takes it, with the item's name in place of {item}" }),
  sound: t.string({ doc: "The sound of it being taken" }),
};

/** Something to walk over and take. It stays for as long as it would give that player nothing. */
export const Pickup = defineEntity({
  name: "pickup",
  body: { box: new Box3(new Vector3().setScalar(-0.4), new Vector3().setScalar(0.4)) },
  config,
  inputs: {
    remove: t.signal({ doc: "Takes it away, and gives nothing" }),
    taken: t.signal({ doc: "It sends this to itself, with whoever took it as the activator" }),
  },
  outputs: { taken: t.signal() },
  assets: [(self) => self.config.sound],
  touch(self, other) {
    if (!isLivingPlayer(other)) return;
    const { item, count, heal, addArmor, message, sound } = self.config;
    const givesItem = item !== "" && roomFor(other, item) > 0;
    const heals = heal > 0 && other.isA(Health) && other.data.health < other.config.health;
    const givesArmor = addArmor > 0 && other.isA(Health) && other.data.armor < other.config.maxArmor;
    const isToken = item === "" && heal === 0 && addArmor === 0;
    if (!givesItem && !heals && !givesArmor && !isToken) return;

    if (givesItem) other.send("give", { name: item, count });
    if (heals) other.send("heal", heal);
    if (givesArmor) other.send("addArmor", addArmor);
    if (message) self.world.print(message.split("{item}").join(item), other);
    playAt(other, sound);
    self.send("taken");
    self.out.taken();
    self.send("remove");
  },
  on: { remove: (self) => self.remove() },
});

/** For `pickup`. Each is the default of a config key, which a map may change. */
export interface PickupOptions {
  /** What it puts in an inventory. */
  readonly item?: string;
  /** How many of the item. Default: 1. */
  readonly count?: number;
  /** The health and the armour that it gives. */
  readonly heal?: number;
  readonly addArmor?: number;
  /** Shown to whoever takes it, with the item's name in place of `{item}`. */
  readonly message?: string;
  /** The sound of it being taken. */
  readonly sound?: string;
}

/** `Pickup` with what it gives, for a `with`. */
export function pickup(options: PickupOptions = {}): typeof Pickup {
  const amounts = { count: { min: 0, whole: true }, heal: ZERO_OR_MORE, addArmor: ZERO_OR_MORE };
  checkPart(options, { item: "string", message: "string", sound: "string", ...amounts }, "pickup");
  return defineEntity({ name: "pickup defaults", with: [Pickup], config: redeclare(config, { ...options }) });
}
