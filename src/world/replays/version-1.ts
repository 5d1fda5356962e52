import { GRAPH } from "../../components/manager.js";
import type { Blueprint } from "../../components/runtime/blueprint.js";
import type { LevelKind } from "../../level/level.js";
import type { GameParts } from "../game-parts.js";
import { liveWorld } from "../live-world.js";
import type { World } from "../world.js";
import { type Fields, type FieldsByType, fieldsOf, hasFields, SECTIONS } from "./hash-fields.js";
import { hashWorldAs } from "./hash-world.js";

/** The config, data, outputs and timers of the stock entities that wrote replays of version 1. It never changes. */
const STOCK: readonly [types: RegExp, ...sections: string[]][] = [
  [/^player$/, "health breath respawn", "health submerged", "died health", "revive spared"],
  [
    /^func_door$/,
    "angle angles speed wait lip dmg health team locked message noise startOpen crusher model2",
    "rest away activator locked automatic nearMin nearMax",
    "opened closed refused",
    "meetTeam close mayRefuse",
  ],
  [
    /^func_button$/,
    "angle angles speed wait lip health noise model2",
    "rest away activator",
    "pressed released",
    "release",
  ],
  [/^func_plat$/, "height lip speed wait dmg model2", "rest away activator", "raised lowered", "lower"],
  [/^func_train$/, "target speed dmg blockStops model2", "goal speed", "", "leave"],
  [/^path_corner$/, "target speed wait"],
  [/^func_rotating$/, "speed xAxis yAxis dmg noise model2"],
  [/^func_bobbing$/, "height speed phase xAxis yAxis dmg noise model2", "middle clock"],
  [/^func_pendulum$/, "speed angle phase dmg noise model2", "period clock"],
  [/^func_static$/, "model2 notfree gametype"],
  [/^func_timer$/, "wait random startOn", "activator", "fired", "fire"],
  [/^trigger_multiple$/, "wait random", "", "fired", "rearm"],
  [/^trigger_push$/, "target angle angles speed", "", "", "rest"],
  [/^trigger_teleport$/, "target spectator"],
  [/^trigger_hurt$/, "dmg startOff silent slow", "spared", "", "nextBlow"],
  [/^trigger_always$/, "", "", "fired", "fire"],
  [/^target_speaker$/, "noise wait random loopedOn loopedOff global activator", "", "", "repeat"],
  [/^target_relay$/, "random", "", "fired"],
  [/^target_delay$/, "wait random", "activator", "fired", "fire"],
  [/^target_print$/, "message private"],
  [/^target_push$/, "target angle angles speed bouncePad"],
  [/^target_(teleporter|give)$/, "target"],
  [/^logic_counter$/, "count repeat", "value", "reached value"],
  [/^logic_gate$/, "startOpen", "", "passed blocked"],
  [/^logic_toggle$/, "startOn", "", "on off"],
  [/^(item|weapon|ammo|holdable)_/, "count wait random team suspended notfree gametype", "", "taken", "respawn"],
  [/^(marker|target_kill|target_position|misc_teleporter_dest)$/],
];

/** Each guess costs a hash of the world. */
const MOST_GUESSES = 2000;

/**
 * Compares a world with the hashes of a replay of version 1, which does not list the fields that they cover. Those of
 * the stock entities are known. Those that the game's own definitions have gained are found by leaving fields out until
 * a hash matches, which no world that truly differs can do.
 */
export class Version1Hashes {
  readonly #world: World;
  readonly #ownTypes: ReadonlySet<string>;
  readonly #released = new Map<string, Fields>();
  #fields: FieldsByType;

  constructor(world: World, ownTypes: readonly string[]) {
    this.#world = world;
    // The hashes can match only under the rules of that time.
    liveWorld(world).pushing.carryOnlyWalkers();
    liveWorld(world).walking.ignoreLadders();
    this.#ownTypes = new Set(ownTypes);
    const { registry } = world.manager[GRAPH];
    for (const type of registry.definitions.keys()) {
      const [types, ...sections] = STOCK.find(([pattern]) => pattern.test(type)) ?? [];
      if (!types || registry.missing(type).length > 0) continue;
      const [config, data, outputs, timers] = SECTIONS.map(
        (_, index) => (sections[index] as string | undefined)?.match(/\w+/g) ?? [],
      );
      const fields = { config, data, outputs, timers };
      if (hasFields(registry.blueprintOf(type), fields)) this.#released.set(type, fields);
    }
    this.#fields = new Map([...this.#released].filter(([type]) => !this.#ownTypes.has(type)));
  }

  matches(hash: string): boolean {
    let guesses = 0;
    for (const fields of this.#guesses()) {
      if (hashWorldAs(this.#world, { version: 1, fields }) === hash) {
        this.#fields = fields;
        return true;
      }
      if (++guesses === MOST_GUESSES) break;
    }
    return false;
  }

  /** The fields that matched last, and then those with one change, and with two. */
  *#guesses(): Generator<FieldsByType> {
    yield this.#fields;
    const changes = this.#changes();
    for (const change of changes) yield change(this.#fields);
    // The stock fields are by far the likeliest of two changes, so all pairs with those come first.
    const [toStock, ...others] = changes;
    for (const second of others) yield second(toStock(this.#fields));
    for (const [index, second] of others.entries()) {
      for (const first of others.slice(0, index)) yield second(first(this.#fields));
    }
  }

  /** An own definition may be a stock one in truth, or have gained a run of fields. Short runs come first. */
  #changes(): ((fields: FieldsByType) => FieldsByType)[] {
    const inUse = new Set(Array.from(this.#world.manager[GRAPH].cells.values(), ({ blueprint }) => blueprint));
    const own = [...inUse].filter(({ name }) => this.#ownTypes.has(name) || !this.#released.has(name));
    const runs = own.flatMap(runsOf).sort((a, b) => a.names.length - b.names.length);
    return [
      (fields) => new Map([...fields, ...this.#released]),
      ...runs.map(({ blueprint, section, names }) => (fields: FieldsByType) => {
        const before = fields.get(blueprint.name) ?? fieldsOf(blueprint);
        const kept = before[section].filter((name) => !names.includes(name));
        return new Map(fields).set(blueprint.name, { ...before, [section]: kept });
      }),
    ];
  }
}

/** Every run of neighbouring fields. */
function runsOf(blueprint: Blueprint): { blueprint: Blueprint; section: keyof Fields; names: string[] }[] {
  return SECTIONS.flatMap((section) => {
    const all = fieldsOf(blueprint)[section];
    return all.flatMap((_, start) =>
      all.slice(start).map((__, length) => ({ blueprint, section, names: all.slice(start, start + length + 1) })),
    );
  });
}

/** The only spawns that were then known. */
const SPAWNS = /^(info_player_(deathmatch|start)|team_ctf_(red|blue)(player|spawn))$/i;

/** Maps were then played without Quake's classes and keys, the brushes of unknown classes, or other games' spawns. */
export function partsOfVersion1({ builtIns, definitions, levelKinds, ...rest }: GameParts): GameParts {
  return {
    ...rest,
    stacksPlayers: true,
    builtIns: { ...builtIns, adaptEntities: (entities) => entities.map((keys) => ({ keys })) },
    definitions: definitions.filter((definition) => !builtIns.sinceVersion1.includes(definition)),
    levelKinds: levelKinds.map((kind) => (builtIns.levelKinds.includes(kind) ? withOldSpawns(kind) : kind)),
  };
}

/** An open level is shared only among those who ask for the same kind, so no other world sees the change. */
function withOldSpawns(kind: LevelKind): LevelKind {
  return {
    ...kind,
    async read(file) {
      const level = await kind.read(file);
      return Object.assign(level, { spawns: level.spawns.filter(({ classname }) => SPAWNS.test(classname)) });
    },
  };
}
