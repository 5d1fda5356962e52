/**
 * The part of a wiring file that adds, moves and removes entities, and defines composites. Only a level whose file has
 * such entries downloads this. `level-parts.ts` gives the level the definitions that it needs, and `arrangeEntities`
 * runs once the map's entities are placed, before any system or player starts.
 */
import { Vector3 } from "three";
import type { Component } from "../../components/component.js";
import { GRAPH } from "../../components/manager.js";
import type { Blueprint } from "../../components/runtime/blueprint.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { Warning } from "../../core/errors.js";
import { mapValues } from "../../core/records.js";
import { DEGREE, type EntityKeys } from "../../level/entity-keys.js";
import { checkGraph } from "../../persistence/check-graph.js";
import { damaged } from "../../persistence/refusals.js";
import { isEntity, placementOf } from "../entity-handle.js";
import type { EntityTraits } from "../entity-traits.js";
import type { GameParts } from "../game-parts.js";
import type { LiveWorld } from "../live-world.js";
import { labelComponents } from "../map/identity.js";
import { placeOfOrigin } from "../map/origins.js";
import type { Arrangement, PreparedLevel } from "../prepared-level.js";
import { check, readTriple } from "../saves/document.js";
import { attemptEntry, findLabelled, stale } from "./apply-wiring.js";
import { loadExtras, partsWith, typesNamedIn } from "./level-parts.js";
import type { AddedEntity, EntityChanges, Pose, Wiring } from "./wiring.js";

type CheckKeys = (record: Record<string, unknown>, known: string[], place: string) => void;

const POSE_KEYS = ["position", "yaw", "pitch"];

/** Entries that are absent or empty are left out. */
export function readEntityChanges(document: Record<string, unknown>, checkKeys: CheckKeys): EntityChanges {
  const table = <Entry>(key: string, known: string[], read: (entry: Record<string, unknown>, at: string) => Entry) =>
    mapValues(check.record(document[key] ?? {}, key), (value, label) => {
      const place = `${key}.${label}`;
      const entry = check.record(value, place);
      checkKeys(entry, known, place);
      return read(entry, place);
    });
  const { composites } = checkGraph({ version: 1, composites: document.composites ?? [] });
  const twice = composites.find(({ name }, index) => composites.findIndex((each) => each.name === name) < index);
  if (twice) throw damaged("composites", `two are named "${twice.name}".`);
  const changes = {
    composites,
    remove: check.list(document.remove ?? [], "remove").map((label, index) => check.text(label, `remove[${index}]`)),
    move: table("move", POSE_KEYS, readPose),
    add: table("add", ["type", ...POSE_KEYS], (entry, place) => ({
      type: check.text(entry.type, `${place}.type`),
      ...readPose(entry, place),
    })),
  };
  return Object.fromEntries(Object.entries(changes).filter(([, entries]) => Object.keys(entries).length > 0));
}

function readPose({ position, yaw, pitch }: Record<string, unknown>, place: string): Pose {
  return {
    ...(position !== undefined && { position: readTriple(position, `${place}.position`) }),
    ...(yaw !== undefined && { yaw: check.number(yaw, `${place}.yaw`) }),
    ...(pitch !== undefined && { pitch: check.number(pitch, `${place}.pitch`) }),
  };
}

/** What a level with such a file needs beyond any other level. */
export async function prepareChanges(
  game: GameParts,
  wiring: Wiring,
  path: string,
  warnings: Warning[],
): Promise<Pick<PreparedLevel, "parts" | "arrange">> {
  const extras = await loadExtras(game, typesNamedIn(wiring));
  const warn = (problem: string): void => void warnings.push({ code: "stale-wiring", message: `${path}: ${problem}` });
  return { parts: partsWith(game, wiring, extras, warn), arrange: arrangeEntities };
}

/** Changes `drawn` to match. Each entry that does not fit is a warning. */
export function arrangeEntities(
  world: LiveWorld,
  { add = {}, move = {}, remove = [] }: EntityChanges,
  drawn: Map<Cell, EntityKeys | undefined>,
): Arrangement {
  const graph = world.manager[GRAPH];
  // The file's entries mean its own entity, even if the map has since gained a namesake.
  const labels = labelComponents(world, Object.keys(add));
  const byLabel = new Map(Array.from(labels, ([component, label]) => [label.toLowerCase(), component]));
  const cellOf = (label: string): Cell => graph.cellOf(findLabelled(byLabel, label));
  const places = new Map<Cell, string>();

  for (const [label, pose] of Object.entries(move)) {
    attemptEntry(world, `the move of "${label}"`, () => {
      const cell = cellOf(label);
      if (cell.family().some(({ self }) => isEntity(self) && placementOf(self).brush)) {
        throw stale("Brushes stand where the map has them.");
      }
      if (!places.has(cell)) places.set(cell, placeOfOrigin(cell, drawn.get(cell)));
      putAt(cell, pose);
    });
  }
  for (const label of remove) {
    attemptEntry(world, `the removal of "${label}"`, () => {
      const cell = cellOf(label);
      graph.discard(cell);
      drawn.delete(cell);
      labels.delete(cell.self);
    });
  }
  for (const [name, entry] of Object.entries(add)) {
    attemptEntry(world, `the entity "${name}"`, () => {
      if (byLabel.has(name.toLowerCase())) throw stale("Another has that name, in other capitals.");
      const cell = addEntity(world, name, entry);
      drawn.set(cell, undefined);
      labels.set(cell.self, name);
      byLabel.set(name.toLowerCase(), cell.self as Component);
    });
  }
  return { labels, places };
}

function addEntity(world: LiveWorld, name: string, entry: AddedEntity): Cell {
  const graph = world.manager[GRAPH];
  const blueprint = graph.registry.blueprintOf(entry.type);
  if (name.trim() === "" || name.toLowerCase() === "player") throw stale("It needs another name.");
  if (needsBrushes(blueprint)) throw stale(`A ${entry.type} needs brushes, which only the map can give it.`);
  const cell = graph.build(blueprint, blueprint.config.default);
  graph.prepareConfig(blueprint, blueprint.config.default)(cell);
  world.roster.name(cell.self, name);
  putAt(cell, entry);
  return cell;
}

/** The traits of a type and of its parts, where those are entities. */
export function traitsIn({ traits, composite }: Blueprint): EntityTraits[] {
  if (composite) return [...composite.parts.values()].flatMap(({ blueprint }) => traitsIn(blueprint));
  return traits ? [traits] : [];
}

export function needsBrushes(blueprint: Blueprint): boolean {
  return traitsIn(blueprint).some(({ body }) => body && "brush" in body);
}

/** Puts an entity, or all the entities of a composite, in a pose. What the pose leaves out stays. */
export function putAt(cell: Cell, { position, yaw, pitch }: Pose): void {
  for (const { self } of cell.family()) {
    if (!isEntity(self)) continue;
    if (pitch !== undefined) self.pitch = pitch * DEGREE;
    self.teleport(position ? new Vector3(...position) : self.position, yaw === undefined ? self.yaw : yaw * DEGREE);
  }
}
