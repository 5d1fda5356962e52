/** One kind of pickup, with the files that Quake III and OpenArena keep it in. */
export interface Item {
  readonly classname: string;
  readonly kind: "health" | "armor" | "weapon" | "ammo" | "powerup" | "holdable";
  /** Points of health or armour, rounds, or seconds. */
  readonly count: number;
  /** For a weapon: the classname of its ammunition. */
  readonly ammo?: string;
  /** Seconds until it is back. */
  readonly wait: number;
  /** The second, if there is one, is a sphere or ring around the first. */
  readonly models: readonly string[];
  readonly sound: string;
}

const AMMO: Readonly<Record<string, string>> = {
  machinegun: "bullets",
  shotgun: "shells",
  grenadelauncher: "grenades",
  rocketlauncher: "rockets",
  lightning: "lightning",
  railgun: "slugs",
  plasmagun: "cells",
  bfg: "bfg",
  nailgun: "nails",
  prox_launcher: "mines",
  chaingun: "belt",
};

function health(classname: string, count: number, size: string, sound: string): Item {
  const models = ["cross", "sphere"].map((part) => `models/powerups/health/${size}_${part}.md3`);
  return { classname, kind: "health", count, wait: 35, models, sound: `sound/items/${sound}_health.wav` };
}

function armor(name: string, count: number, model: string, sound: string): Item {
  const models = [`models/powerups/armor/${model}.md3`];
  return {
    classname: `item_armor_${name}`,
    kind: "armor",
    count,
    wait: 25,
    models,
    sound: `sound/misc/${sound}_pkup.wav`,
  };
}

function weapon(name: string, count: number, model = name, folder = "weapons2"): Item {
  const models = [`models/${folder}/${model}/${model}.md3`];
  const ammo = name in AMMO ? `ammo_${AMMO[name]}` : undefined;
  return { classname: `weapon_${name}`, kind: "weapon", count, ammo, wait: 5, models, sound: "sound/misc/w_pkup.wav" };
}

function ammo(name: string, count: number, model: string): Item {
  const models = [`models/powerups/ammo/${model}am.md3`];
  return { classname: `ammo_${name}`, kind: "ammo", count, wait: 40, models, sound: "sound/misc/am_pkup.wav" };
}

function powerup(
  name: string,
  count: number,
  sound: string,
  files = [`instant/${name}`, `instant/${name}_ring`],
): Item {
  const models = files.map((file) => `models/powerups/${file}.md3`);
  return { classname: `item_${name}`, kind: "powerup", count, wait: 120, models, sound: `sound/items/${sound}.wav` };
}

function holdable(name: string, model = `holdable/${name}`): Item {
  const models = [`models/powerups/${model}.md3`];
  return {
    classname: `holdable_${name}`,
    kind: "holdable",
    count: 1,
    wait: 60,
    models,
    sound: "sound/items/holdable.wav",
  };
}

export const ITEMS: readonly Item[] = [
  health("item_health_small", 5, "small", "s"),
  health("item_health", 25, "medium", "n"),
  health("item_health_large", 50, "large", "l"),
  health("item_health_mega", 100, "mega", "m"),

  armor("shard", 5, "shard", "ar1"),
  armor("combat", 50, "armor_yel", "ar2"),
  armor("body", 100, "armor_red", "ar2"),

  weapon("gauntlet", 0),
  weapon("machinegun", 40),
  weapon("shotgun", 10),
  weapon("grenadelauncher", 10, "grenadel"),
  weapon("rocketlauncher", 10, "rocketl"),
  weapon("lightning", 100),
  weapon("railgun", 10),
  weapon("plasmagun", 50, "plasma"),
  weapon("bfg", 20),
  weapon("grapplinghook", 0, "grapple"),
  weapon("nailgun", 10, "nailgun", "weapons"),
  weapon("prox_launcher", 5, "proxmine", "weapons"),
  weapon("chaingun", 80, "vulcan", "weapons"),

  ammo("bullets", 50, "machinegun"),
  ammo("shells", 10, "shotgun"),
  ammo("grenades", 5, "grenade"),
  ammo("rockets", 5, "rocket"),
  ammo("lightning", 60, "lightning"),
  ammo("slugs", 10, "railgun"),
  ammo("cells", 30, "plasma"),
  ammo("bfg", 15, "bfg"),
  ammo("nails", 20, "nailgun"),
  ammo("mines", 10, "proxmine"),
  ammo("belt", 100, "chaingun"),

  powerup("quad", 30, "quaddamage"),
  powerup("enviro", 30, "protect"),
  powerup("haste", 30, "haste"),
  powerup("invis", 30, "invisibility", ["instant/invis"]),
  powerup("regen", 30, "regeneration"),
  powerup("flight", 60, "flight"),
  ...["scout", "guard", "doubler"].map((name) => powerup(name, 30, name, [name])),
  powerup("ammoregen", 30, "ammoregen", ["ammo"]),

  holdable("teleporter"),
  holdable("medkit"),
  holdable("invulnerability"),
  holdable("kamikaze", "kamikazi"),
];

const CLASSNAMES: ReadonlySet<string> = new Set(ITEMS.map(({ classname }) => classname));

export function isItem(classname: string): boolean {
  return CLASSNAMES.has(classname);
}
