// What may be added to a level or taken from it, and the name and pose that a new node starts with.
import { type ComponentManager, GRAPH } from "../../components/manager.js";
import type { Blueprint } from "../../components/runtime/blueprint.js";
import { GuffError } from "../../core/errors.js";
import { standIns } from "../../stock/index.js";
import type { BuiltIns } from "../../world/game-parts.js";
import type { LiveWorld } from "../../world/live-world.js";
import { Marker } from "../../world/map/populate.js";
import { needsBrushes, traitsIn } from "../../world/wiring/entity-changes.js";
import { Catalogue } from "../model/catalogue.js";
import { changeEach, type Draft, type DraftNode, filterMap } from "../model/draft.js";
import type { LevelEdits } from "./level-edits.js";
import { poseAhead } from "./poses.js";
import { awaitsOutput, namesInSteps, withNameInSteps } from "./step-names.js";

const CLASS_PREFIX = /^(logic|func|target|trigger|env|misc|info)_/;
const LOGIC = /^(logic_|func_timer$|target_(delay|relay)$)/;
const UNLISTED = new Set(["player", Marker.name, ...standIns.map(({ name }) => name)]);
/** Steps and map keys part a name from what follows it by these. */
const NOT_IN_NAMES = /[\s,.#<>=!()]/;

/** The game's own types come first, then logic, then the other stock entities. */
export function rankOf(manager: ComponentManager, { definitions, extras }: BuiltIns, type: string): number | undefined {
  const { registry } = manager[GRAPH];
  if (UNLISTED.has(type) || needsBrushes(registry.blueprintOf(type))) return undefined;
  if (Object.hasOwn(extras, type) || LOGIC.test(type)) return 1;
  return definitions.includes(registry.definitions.get(type)!) ? 2 : 0;
}

/** Whether a type is anything to see or meet, so that its place matters. */
export function hasPresence(blueprint: Blueprint): boolean {
  return traitsIn(blueprint).some(({ body, model, view }) => body ?? model ?? view);
}

/** Gives an edit's new nodes their names and poses. Throws if a wiring file could not hold the edit. */
export function completeEdit(world: LiveWorld, edits: LevelEdits, before: Draft, next: Draft): Draft {
  if (before.nodes === next.nodes && before.composites === next.composites) return next;
  const [old, now] = [new Catalogue(world.manager, before, before), new Catalogue(world.manager, before, next)];
  const leaving = filterMap(before.nodes, (_, key) => !next.nodes.has(key));
  const isGrouping = leaving.size > 0 && [...next.nodes.keys()].some((key) => !before.nodes.has(key));
  for (const [key, node] of leaving) {
    if (node.type === "player") throw locked("A player cannot be deleted or grouped.");
    if (!edits.authored().nodes.has(key))
      throw locked(`The game made this ${node.type}, so only the game can remove it.`);
    if (isGrouping) checkPart(node, before, old);
  }
  for (const name of now.stale) if (next.composites.has(name)) checkComposite(world, next, now.blueprintOf(name));

  const names = takenNames(world, edits);
  // A composite stands where the part that shows did.
  const placed = [...leaving.values()].filter(({ pose }) => pose);
  const inherited = (placed.find(({ type }) => hasPresence(old.blueprintOf(type))) ?? placed.at(0))?.pose;
  const nodes = changeEach(next.nodes, (node, key) => {
    const was = before.nodes.get(key);
    const isMaps = !node.added && edits.labelOf(key) !== undefined;
    if (isMaps || (was && !(node.added && was !== node))) return node;
    if (node.placeholder) throw new GuffError("unknown-type", `${node.type} is not among this game's entities.`);
    const blueprint = now.blueprintOf(node.type);
    if (node.type === "player") throw locked("A level gets its players from the game.");
    if (needsBrushes(blueprint)) throw locked(`A ${node.type} needs brushes: add it in the level editor.`);
    if (was && node.name !== was.name) checkName(node.name!, was.name!, names);
    const name = node.name ?? newName(node.type, before, names);
    const pose = traitsIn(blueprint).length > 0 ? (node.pose ?? inherited ?? poseAhead(world, blueprint)) : undefined;
    return { ...node, name, added: true, pose };
  });
  return { ...next, nodes: followRenaming(before.nodes, nodes, now) };
}

function followRenaming(before: Draft["nodes"], nodes: Draft["nodes"], catalogue: Catalogue): Draft["nodes"] {
  const renamed = [...before].find(([key, { name }]) => nodes.has(key) && nodes.get(key)!.name !== name);
  if (!renamed) return nodes;
  const [old, name] = [renamed[1].name!, nodes.get(renamed[0])!.name!];
  return changeEach(nodes, (node) => withNameInSteps(node, catalogue, old, name));
}

/** All the parts of a composite stand in one place and have no names, and none can be wired or removed alone. */
function checkPart(node: DraftNode, { nodes }: Draft, catalogue: Catalogue): void {
  const who = ({ name, type }: DraftNode): string => name ?? `The ${type}`;
  const refuse = (why: string): never => {
    throw locked(`${who(node)} ${why}. Leave it out, and it stays wired to the composite.`);
  };
  if (traitsIn(catalogue.blueprintOf(node.type)).some(({ body }) => body)) refuse("has a body");
  if (awaitsOutput(node, nodes, catalogue)) refuse("has a step that waits for an output, which a part cannot do");
  const name = node.name?.toLowerCase();
  const namer = [...nodes.values()].find((each) => namesInSteps(each, catalogue).some((used) => used === name));
  if (namer) refuse(`is named in a step of ${who(namer)}, and a part has no name`);
}

function checkComposite(world: LiveWorld, { composites }: Draft, blueprint: Blueprint): void {
  const { name } = blueprint;
  if (needsBrushes(blueprint)) throw locked(`${name} cannot hold what needs brushes.`);
  const { parts } = world.prepared;
  const types = [
    ...(parts.ofGame ?? parts).definitions.map((each) => each.name),
    ...Object.keys(parts.builtIns.extras),
  ];
  const namesake = [...types, ...composites.keys()].find(
    (each) => each !== name && each.toLowerCase() === name.toLowerCase(),
  );
  if (namesake) throw new GuffError("duplicate-type", `A level cannot tell "${name}" from "${namesake}".`);
}

/** In lower case. It has the names of what the wiring file removes, or cannot add today, too. */
function takenNames(world: LiveWorld, { wiring }: LevelEdits): Set<string> {
  const inMap = world.level.entities.map(({ targetname = "" }) => targetname.trim());
  const names = ["player", "values", ...inMap, ...world.roster.names.values(), ...Object.keys(wiring.add ?? {})];
  return new Set(names.map((name) => name.toLowerCase()));
}

function checkName(name: string, old: string, taken: ReadonlySet<string>): void {
  if (name === "" || NOT_IN_NAMES.test(name)) {
    throw new GuffError("bad-edit", "A name is one word, such as gate_counter.");
  }
  if (name.toLowerCase() !== old.toLowerCase() && taken.has(name.toLowerCase())) {
    throw new GuffError("bad-edit", `The name "${name}" is taken.`);
  }
}

/** "counter1"; or "crystal3" beside two crystals. */
function newName(type: string, { nodes }: Draft, taken: Set<string>): string {
  const stem = type.replace(CLASS_PREFIX, "").toLowerCase().split(NOT_IN_NAMES).join("_");
  let number = [...nodes.values()].filter((node) => node.type === type).length + 1;
  while (taken.has(stem + number)) number++;
  taken.add(stem + number);
  return stem + number;
}

function locked(message: string): GuffError {
  return new GuffError("locked", message);
}
