import type { State } from "../game/state.js";
import { LEVEL_KINDS } from "../game/level-kinds.js";
import { openLevel } from "../level/open-level.js";
import { openFiles } from "../toolkit/files/open-files.js";
import type { Files } from "../toolkit/files/types.js";
import type { Menus, Notice } from "./menus.js";
import { fill, type Words } from "./words.js";

/** What came of `openMaps`. Its text tells the player of every file. */
export interface OpenedMaps extends Notice {
  /** The files that were mounted. */
  readonly accepted: File[];
  /** The paths of the maps that can be played. */
  readonly maps: string[];
  /** The paths of damaged maps that came in one archive with good ones. Leave them out of a list. */
  readonly damaged: string[];
}

/** Takes files that are dropped anywhere on the page, for as long as a state lives. */
export function onDrop(state: State, take: (files: File[]) => unknown): void {
  if (!state.game.screen) return;
  const { scope, game } = state;
  const mark = (isOver: boolean): void => void document.documentElement.classList.toggle("guff-dropping", isOver);
  scope.listen(window, "dragover", ({ dataTransfer }: DragEvent) => mark(!!dataTransfer?.types.includes("Files")));
  scope.listen(window, "dragleave", () => mark(false));
  scope.defer(() => mark(false));
  scope.listen(window, "drop", ({ dataTransfer }: DragEvent) => {
    mark(false);
    const files = [...(dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    Promise.resolve(files)
      .then(take)
      .catch((error: unknown) => scope.disposed || game.report(error));
  });
}

/** Mounts a player's pk3, zip, bsp and glb files. Each is checked by itself, so that a bad one keeps no good one out. */
export async function openMaps(menus: Menus, files: Files, chosen: readonly File[]): Promise<OpenedMaps> {
  const { words } = menus;
  const accepted: File[] = [];
  const maps = new Set<string>();
  const damaged = new Set<string>();
  const problems: string[] = [];
  for (const file of chosen) {
    const found = await inspect(menus, file);
    problems.push(...found.problems);
    if (found.maps.length === 0 && found.problems.length > 0) continue;
    accepted.push(file);
    // A later file wins over an earlier one.
    for (const map of found.maps) damaged.delete(map);
    for (const map of found.maps) maps.add(map);
    for (const map of found.damaged) maps.delete(map);
    for (const map of found.damaged) damaged.add(map);
  }
  await files.mount(accepted);

  const names = accepted.map(({ name }) => name).join(", ");
  const opened = names && fill(words.opened, { files: names, maps: countMaps(words, maps.size) });
  const text = [opened, ...problems].join(" ").trim();
  return { accepted, maps: [...maps], damaged: [...damaged], text, failed: problems.length > 0 };
}

async function inspect(menus: Menus, file: File): Promise<{ maps: string[]; damaged: string[]; problems: string[] }> {
  const found = { maps: [] as string[], damaged: [] as string[], problems: [] as string[] };
  if (!/\.(pk3|zip|bsp|glb)$/i.test(file.name)) {
    return { ...found, problems: [fill(menus.words.notMaps, { file: file.name })] };
  }
  let alone: Files | undefined;
  try {
    alone = await openFiles([file]);
    // In an archive, a glTF file outside maps/ is a model.
    const levels = /\.glb$/i.test(file.name) ? /./ : /\.bsp$|^maps\/.*\.gl(b|tf)$/;
    for (const map of alone.list().filter((path) => levels.test(path))) {
      try {
        await openLevel(alone, map, LEVEL_KINDS);
        found.maps.push(map);
      } catch (error) {
        found.damaged.push(map);
        found.problems.push(menus.explain(error));
      }
    }
  } catch (error) {
    found.problems.push(menus.explain(error));
  } finally {
    alone?.dispose();
  }
  return found;
}

function countMaps(words: Words, count: number): string {
  return [words.noMaps, words.oneMap][count] ?? fill(words.manyMaps, { count });
}
