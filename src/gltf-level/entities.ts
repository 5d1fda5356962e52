// Turns a scene's objects into the entities that a map would have.
import { Vector3 } from "three";
import { GuffError } from "../core/errors.js";
import { exact } from "../core/exact.js";
import { LIMITS } from "../core/limits.js";
import { DEGREE, type EntityKeys } from "../level/entity-keys.js";
import { spawnEntities } from "../level/spawns.js";
import type { TriangleModel } from "../level/triangles/triangle-model.js";
import { pointedName } from "./marks.js";
import { classOf, type GltfScene, originOf, type SceneNode } from "./scene.js";
import { chooseStart, liftOutOfGround } from "./start.js";

/** Where a player's body is put. */
const ARRIVALS = /^(info_player_\w+|info_teleport_destination|misc_teleporter_dest|team_ctf_(red|blue)(player|spawn))$/;
/** Classes that a map's compiler makes part of the level, and that leave no entity behind. */
const DISSOLVED = /^(func_group|func_detail\w*|misc_model)$/;

/** The first holds the scene's own keys, and one at least is a spawn. `ground` is the level's own shape. */
export function findEntities(scene: GltfScene, ground: TriangleModel): EntityKeys[] {
  const names = findNames(scene);
  const entities = [withKeys(scene.keys, { classname: "worldspawn", model: undefined, origin: undefined })];
  for (const node of scene.nodes) {
    const targetname = names.get(node);
    const isLamp = node.json.extensions?.KHR_lights_punctual !== undefined;
    const stated = DISSOLVED.test(classOf(node)) ? undefined : node.keys.classname?.trim();
    const classname = stated || (targetname && (isLamp ? "light" : "info_notnull"));
    if (!classname || classOf(node) === "worldspawn") continue;
    const origin = originOf(node);
    if (ARRIVALS.test(classOf(node))) liftOutOfGround(ground, origin);
    const { model, angle, angles } = node.keys;
    // An entity's meshes are turned already, and its `angle` is a direction to move in.
    const facing = node.model > 0 || angle !== undefined ? angles : (angles ?? anglesOf(node));
    const file = model?.trim().startsWith("*") ? undefined : model;
    const shape = node.model > 0 ? `*${node.model}` : file;
    entities.push(withKeys(node.keys, { classname, targetname, origin: textOf(origin), angles: facing, model: shape }));
  }
  if (entities.length > LIMITS.entities) {
    throw new GuffError("model-too-large", `${scene.path} has more than ${LIMITS.entities} entities.`);
  }
  if (spawnEntities(entities).length > 0) return entities;

  const { position, yaw } = chooseStart(ground);
  const start = { classname: "info_player_start", origin: textOf(position), angle: degreesOf(yaw + Math.PI / 2) };
  return [...entities, withKeys({}, start)];
}

/** Each object's `targetname`. A camera has its object's name, and so has an object that another points to. */
export function findNames({ nodes }: GltfScene): Map<SceneNode, string> {
  const names = new Map<SceneNode, string>();
  const wanted = new Set<string | undefined>();
  for (const node of nodes) {
    const { targetname, target, killtarget } = node.keys;
    if (targetname?.trim()) names.set(node, targetname.trim());
    if (classOf(node) === "") continue;
    const pointed = Object.values(node.json.extras as object).map(pointedName);
    // A target may name an input too: "Gate.close".
    for (const name of [target, target?.replace(/\.\D[^.]*$/, ""), killtarget, ...pointed]) {
      wanted.add(name?.trim().toLowerCase());
    }
  }
  for (const name of names.values()) wanted.delete(name.toLowerCase());
  for (const node of nodes) {
    const isWanted = node.json.camera !== undefined || wanted.has(node.name.toLowerCase());
    if (isWanted && !names.has(node)) names.set(node, node.name);
  }
  return names;
}

function withKeys(keys: EntityKeys, changes: EntityKeys): EntityKeys {
  const pairs = Object.entries({ ...keys, ...changes }).filter(([, text]) => text !== undefined);
  return Object.assign(Object.create(null), Object.fromEntries(pairs));
}

/** A point in Blender's axes, which are also a map's. */
function textOf({ x, y, z }: Vector3): string {
  return [x, -z, y].map((value) => Math.round(value * 1e5) / 1e5).join(" ");
}

/** A map's pitch, yaw and roll for the way that an object looks: along its -Z, as a camera does. */
function anglesOf({ matrix }: SceneNode): string {
  const up = new Vector3().setFromMatrixColumn(matrix, 1).normalize();
  const back = new Vector3().setFromMatrixColumn(matrix, 2).normalize();
  const right = up.clone().cross(back);
  const level = exact.hypot(back.x, back.z);
  const isVertical = level < 1e-6;
  const yaw = isVertical ? exact.atan2(0 - right.z, right.x) : exact.atan2(back.x, back.z);
  const roll = isVertical ? 0 : exact.atan2(right.y, up.y);
  return [rounded(exact.atan2(back.y, level)), degreesOf(yaw + Math.PI / 2), rounded(-roll)].join(" ");
}

/** From 0 to 360, since -1 and -2 mean up and down. */
function degreesOf(radians: number): string {
  return String(rounded(radians < 0 ? radians + 2 * Math.PI : radians) % 360);
}

function rounded(radians: number): number {
  return Math.round((radians / DEGREE) * 1e3) / 1e3;
}
