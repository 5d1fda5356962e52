import { GuffError } from "../../core/errors.js";
import { liveWorld } from "../../world/live-world.js";
import type { WorldView } from "../../world/view/world-view.js";
import { besideMap } from "../../world/wiring/wiring.js";
import type { World } from "../../world/world.js";
import { hasPlacing, noteEditsBetween, placeIn, placingsOf } from "../file/layout-merge.js";
import { createSession } from "../model/create-session.js";
import type { Draft } from "../model/draft.js";
import type { Edited, HostClock, HostedSession, Layout, Offer } from "../model/host.js";
import { createStore } from "../model/store.js";
import type { Store } from "../session.js";
import { LevelEdits } from "./level-edits.js";
import type { LevelFiles, Move } from "./level-files.js";
import { findOffers } from "./level-offers.js";
import { completeEdit, rankOf } from "./level-rules.js";
import { showUpdate } from "./level-update.js";
import { applyEdits } from "./wiring-edits.js";

const NOT_KEPT = "That edit ends with the level: the game made what it changed, and the map did not.";
const SPAWNED = "spawned #";

export interface LevelParts {
  readonly world: World;
  readonly clock: HostClock;
  readonly files: LevelFiles;
  readonly view?: WorldView | undefined;
  /** Hears what the game's own code throws as an added entity starts. */
  readonly report: (error: unknown) => void;
}

/** Edits a running level, and hands each edit on to be kept beside its map. */
export class LevelHost {
  readonly session: HostedSession;
  readonly #parts: LevelParts;
  readonly #files: LevelFiles;
  readonly #edits: LevelEdits;
  readonly #paths: { readonly wiring: string; readonly layout: string };
  readonly #note = createStore<string | undefined>(undefined);
  /** Where the nodes stood before the next edit. */
  #layout: Layout;

  static async open(parts: LevelParts): Promise<LevelHost> {
    const { path } = parts.world.level;
    const edits = await LevelEdits.of(parts.world);
    const [offers] = await Promise.all([
      findOffers(liveWorld(parts.world)),
      parts.files.refresh(besideMap(path, "wiring"), besideMap(path, "layout")),
    ]);
    // The game may have gone to another level meanwhile.
    return edits.manager === parts.world.manager ? new LevelHost(parts, edits, offers) : LevelHost.open(parts);
  }

  private constructor(parts: LevelParts, edits: LevelEdits, offers: ReadonlyMap<string, Offer>) {
    const { clock, files } = parts;
    const world = liveWorld(parts.world);
    this.#parts = parts;
    this.#edits = edits;
    this.#files = files;
    this.#paths = { wiring: besideMap(world.level.path, "wiring"), layout: besideMap(world.level.path, "layout") };
    this.#layout = files.layout(this.#paths.layout);
    this.session = createSession({
      manager: world.manager,
      host: {
        clock,
        source: {
          isMirror: world.isClient,
          offers,
          authored: () => edits.authored(),
          labelOf: (key) => edits.labelOf(key),
          mapConfigOf: (key) => edits.mapConfigOf(key),
          deleted: () => edits.deleted(),
          returning: (label, draft) => edits.returning(label, draft),
          rankOf: (type) => rankOf(edits.manager, world.prepared.parts.builtIns, type),
          complete: (before, next) => completeEdit(world, edits, before, next),
          apply: (before, after) => this.#keepChange(before, after),
        },
        layout: this.#layout,
        name: (component) => world.nameOf(component) || undefined,
        layoutName: ({ id }) => SPAWNED + id,
        edited: (edit) => this.#keepMoves(edit),
      },
    });
  }

  /** Why the last edit cannot be kept, if it cannot. */
  get note(): Store<string | undefined> {
    return this.#note;
  }

  #keepChange(before: Draft, after: Draft): void {
    const { world, view, report } = this.#parts;
    // The panel follows the game a moment later.
    if (this.#edits.manager !== world.manager) throw new GuffError("bad-edit", "The game has left this level.");
    const { edits, isWhole, keys } = this.#edits.describe(before, after, this.#files.wiring(this.#paths.wiring));
    showUpdate(this.#edits.update(applyEdits(this.#edits.wiring, edits), keys), view, report);
    this.#note.set(isWhole ? undefined : NOT_KEPT);
    this.#files.keep(this.#paths.wiring, edits);
  }

  #keepMoves({ automatic, layoutOnly }: Edited): void {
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
    const notes = noteEditsBetween(before, this.#layout);
    if (layoutOnly) this.#note.set(undefined);
    // Other edits touch the layout only as they add or rename a node, or delete a note.
    else if (notes.length === 0 && moves.every((move) => move.automatic)) return;
    this.#files.keep(this.#paths.layout, [...moves, ...notes]);
  }
}
