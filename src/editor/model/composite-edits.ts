import { isComposite, partTypeName } from "../../components/composite.js";
import { definitionOf } from "../../persistence/migrate-composites.js";
import { GuffError } from "../../core/errors.js";
import { draftComposite, isInCode, savedComposite } from "./composite-data.js";
import { changeEach, type Draft, type DraftComposite, filterMap, partKey, type Sheet } from "./draft.js";
import { withComposite, withPositions } from "./draft.js";
import { refuseIfLocked } from "./node-edits.js";
import type { Workbench } from "./workbench.js";

/** The open composite, if it may be changed. */
export function openComposite(bench: Workbench): DraftComposite {
  const { place, draft } = bench;
  if (place === undefined) throw new GuffError("bad-edit", "Open a composite to change it.");
  refuseIfLocked(bench.fixed);
  return draft.composites.get(place)!;
}

/** A name that a placeholder waits for is taken too. */
export function checkNewName(bench: Workbench, name: string): void {
  if (name.trim() === "") throw new GuffError("bad-edit", "A composite needs a name.");
  if (bench.catalogue().isTaken(name) || typesInUse(bench).has(name)) {
    throw new GuffError("duplicate-type", `There is a type named "${name}" already.`);
  }
}

export function documentComposite(bench: Workbench, text: string): void {
  const { name, doc: old } = openComposite(bench);
  const doc = text.trim() || undefined;
  if (doc !== old) bench.commit(`Change the help of ${name}`, withComposite(bench.draft, name, { doc }));
}

export function renameComposite(bench: Workbench, name: string): void {
  const { draft } = bench;
  const old = openComposite(bench);
  if (name === old.name) return;
  checkNewName(bench, name);
  refuseIfNamedElsewhere(bench, old.name);

  const retype = ({ nodes }: Sheet): Sheet["nodes"] =>
    changeEach(nodes, (node) => (node.type === old.name ? { ...node, type: name } : node));
  const composites = new Map(withoutComposite(draft, old.name).composites);
  let next: Draft = { ...draft, nodes: retype(draft), composites: composites.set(name, renamed(old, name)) };
  for (const holder of composites.values()) {
    const nodes = retype(holder);
    if (nodes !== holder.nodes) next = withComposite(next, holder.name, { nodes });
  }
  const positions = [...old.nodes].flatMap(([key, { part }]) => {
    const position = draft.positions.get(key);
    return position ? [[partKey(name, part!), position] as const] : [];
  });
  const follow = <Item extends { composite?: string }>(item: Item): Item =>
    item.composite === old.name ? { ...item, composite: name } : item;
  next = { ...next, notes: changeEach(draft.notes, follow), misfits: changeEach(draft.misfits, follow) };
  bench.commit(`Rename ${old.name}`, withPositions(next, positions));
}

export function removeComposite(bench: Workbench, name: string): void {
  const composite = bench.draft.composites.get(name);
  if (!composite) throw new GuffError("bad-edit", `${name} is not a composite.`);
  refuseIfLocked(isInCode(composite) ? `${name} is defined in code: remove it there.` : bench.host.fixed);
  if (typesInUse(bench).has(name)) throw new GuffError("bad-edit", `${name} is in use, so it cannot be deleted.`);
  bench.commit(`Delete ${name}`, withoutComposite(bench.draft, name));
}

export function unusedComposites(bench: Workbench): string[] {
  if (bench.host.fixed !== undefined) return [];
  const used = typesInUse(bench);
  const unused = [...bench.draft.composites.values()].filter((each) => !used.has(each.name) && !isInCode(each));
  return unused.map(({ name }) => name).sort();
}

/** The registry also has the composites that lack a part's definition, which no draft holds. */
function typesInUse({ draft, binding }: Workbench): Set<string> {
  const composites = [...binding.graph.registry.definitions.values()].filter(isComposite);
  const parts = composites.flatMap((composite) => Object.values(composite.parts).map(partTypeName));
  return new Set([...parts, ...Array.from(draft.nodes.values(), ({ type }) => type)]);
}

/** A holder that cannot be edited would go on asking for the old name. */
function refuseIfNamedElsewhere({ draft, binding }: Workbench, name: string): void {
  for (const holder of binding.graph.registry.definitions.values()) {
    if (!isComposite(holder) || !Object.values(holder.parts).map(partTypeName).includes(name)) continue;
    const known = draft.composites.get(holder.name);
    if (known && !isInCode(known)) continue;
    throw new GuffError("locked", `${holder.name} holds a ${name} and cannot be changed here, so the name must stay.`);
  }
}

/** Its parts' keys hold its name, so it is read anew. */
function renamed(composite: DraftComposite, name: string): DraftComposite {
  return draftComposite(definitionOf({ ...savedComposite(composite), name }));
}

function withoutComposite(draft: Draft, name: string): Draft {
  return {
    ...draft,
    composites: filterMap(draft.composites, (_, each) => each !== name),
    notes: filterMap(draft.notes, ({ composite }) => composite !== name),
    misfits: filterMap(draft.misfits, ({ composite }) => composite !== name),
  };
}
