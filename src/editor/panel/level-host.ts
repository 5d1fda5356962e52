import type { Component } from "../../components/component.js";
import { besideMap } from "../../world/wiring/wiring.js";
import type { World } from "../../world/world.js";
import { hasPlacing, noteEditsBetween, placeIn, placingsOf } from "../file/layout-merge.js";
import { createSession } from "../model/create-session.js";
import type { Edited, HostClock, HostedSession, Layout } from "../model/host.js";
import { createStore } from "../model/store.js";
import type { Store } from "../session.js";
import { LevelEdits } from "./level-edits.js";
import type { LevelFiles, Move } from "./level-files.js";

export const FIXED = "A level's entities come from its map: add and remove them in the level editor.";
const NOT_KEPT = "That edit ends with the level: the game made what it changed, and the map did not.";
const SPAWNED = "spawned #";

export interface LevelParts {
  readonly world: World;
  readonly clock: HostClock;
  readonly files: LevelFiles;
}

/** Edits a running level, and hands each edit on to be kept beside its map. */
export class LevelHost {
  readonly session: HostedSession;
  readonly #files: LevelFiles;
  readonly #edits: LevelEdits;
  readonly #paths: { readonly wiring: string; readonly layout: string };
  readonly #note = createStore<string | undefined>(undefined);
  /** Where the nodes stood before the next edit. */
  #layout: Layout;

  static async open(parts: LevelParts): Promise<LevelHost> {
    const { path } = parts.world.level;
    await parts.files.refresh(besideMap(path, "wiring"), besideMap(path, "layout"));
    return new LevelHost(parts);
  }

  private constructor({ world, clock, files }: LevelParts) {
    const edits = (this.#edits = LevelEdits.of(world));
    this.#files = files;
    this.#paths = { wiring: besideMap(world.level.path, "wiring"), layout: besideMap(world.level.path, "layout") };
    this.#layout = files.layout(this.#paths.layout);
    this.session = createSession({
      manager: world.manager,
      host: {
        clock,
        fixed: FIXED,
        layout: this.#layout,
        name: (component) => world.nameOf(component) || undefined,
        layoutName: (component: Component) => edits.labelOf(component) ?? SPAWNED + component.id,
        edited: (edit) => (edit.layoutOnly ? this.#keepMoves(edit) : this.#keepChanges(edit)),
      },
    });
  }

  /** Why the last edit cannot be kept, if it cannot. */
  get note(): Store<string | undefined> {
    return this.#note;
  }

  #keepChanges({ changes }: Edited): void {
    const { edits, isWhole } = this.#edits.describe(changes, this.#files.wiring(this.#paths.wiring));
    this.#note.set(isWhole ? undefined : NOT_KEPT);
    this.#files.keep(this.#paths.wiring, edits);
    // One edit may delete wires and notes together.
    if (noteEditsBetween(this.#layout, this.session.layout()).length > 0) this.#keepMoves({ automatic: false });
  }

  #keepMoves({ automatic }: Pick<Edited, "automatic">): void {
    const before = this.#layout;
    this.#layout = this.session.layout();
    // The first layout is no edit: a look at a level leaves no file behind.
    if (automatic) return;
    const kept = this.#files.layout(this.#paths.layout);
    const moves = placingsOf(this.#layout).flatMap((placing): Move[] => {
      if (placing.node.startsWith(SPAWNED)) return [];
      if (!hasPlacing(before, placing)) return [placing];
      return placeIn(kept, placing) ? [] : [{ ...placing, automatic: true }];
    });
    this.#note.set(undefined);
    this.#files.keep(this.#paths.layout, [...moves, ...noteEditsBetween(before, this.#layout)]);
  }
}
