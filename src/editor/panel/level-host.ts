import type { Component } from "../../components/component.js";
import { Emitter } from "../../core/emitter.js";
import { GuffError, messageOf } from "../../core/errors.js";
import { decodeText } from "../../core/text.js";
import type { Files } from "../../toolkit/files/types.js";
import { writeDocument } from "../../world/saves/document.js";
import { besideMap, NO_WIRING, readWiring, type Wiring } from "../../world/wiring/wiring.js";
import type { World } from "../../world/world.js";
import { readLayout, writeLayout } from "../file/layout-text.js";
import { createSession } from "../model/create-session.js";
import type { Change, HostClock, HostedSession, Layout } from "../model/host.js";
import type { Store } from "../session.js";
import { LevelEdits } from "./level-edits.js";
import type { MapFiles } from "./map-files.js";

export const FIXED = "A level's entities come from its map: add and remove them in the level editor.";
const NOT_KEPT = "That edit ends with the level: the game made what it changed, and the map did not.";

/** How the last edit fared. */
export interface Keeping {
  readonly state: "idle" | "saving" | "saved" | "not-kept" | "conflict" | "failed";
  readonly message: string;
}

export interface LevelParts {
  readonly world: World;
  readonly clock: HostClock;
  readonly disk: MapFiles;
  /** The game's files. They get each new wiring too, for the next time that it loads the level. */
  readonly files: Files;
}

/** Edits a running level, and keeps each edit beside its map. */
export class LevelHost implements Store<Keeping> {
  readonly session: HostedSession;
  readonly #parts: LevelParts;
  readonly #path: string;
  readonly #edits: LevelEdits;
  readonly #changes = new Emitter();
  /** Why the file cannot be written, if it cannot. */
  readonly #obstacle: string | undefined;
  #keeping: Keeping;

  static async open(parts: LevelParts): Promise<LevelHost> {
    const { path } = parts.world.level;
    const layout = await parts.disk
      .read(besideMap(path, "layout"))
      .then((bytes) => bytes && readLayout(decodeText(bytes)))
      .catch(() => undefined);
    try {
      const bytes = await parts.disk.read(besideMap(path, "wiring"));
      return new LevelHost(parts, { layout, wiring: bytes ? await readWiring(bytes) : NO_WIRING });
    } catch (error) {
      const obstacle = `Edits are not kept in ${besideMap(path, "wiring")}. ${messageOf(error)}`;
      return new LevelHost(parts, { layout, wiring: NO_WIRING, obstacle });
    }
  }

  private constructor(parts: LevelParts, found: { wiring: Wiring; layout?: Layout; obstacle?: string }) {
    const { world, clock } = parts;
    const edits = (this.#edits = new LevelEdits(world, found.wiring));
    this.#parts = parts;
    this.#path = besideMap(world.level.path, "wiring");
    this.#obstacle = found.obstacle;
    this.#keeping = { state: found.obstacle ? "failed" : "idle", message: found.obstacle ?? world.level.path };
    const layoutName = (component: Component): string => edits.labelOf(component) ?? `spawned #${component.id}`;
    this.session = createSession({
      manager: world.manager,
      host: {
        clock,
        fixed: FIXED,
        layout: found.layout,
        name: (component) => world.nameOf(component) || undefined,
        layoutName,
        edited: ({ changes }) => this.#keep(changes),
      },
    });
  }

  readonly get = (): Keeping => this.#keeping;

  readonly subscribe = (listener: () => void): (() => void) => this.#changes.on(listener).dispose;

  /** Writes the wiring file. Gives whether it could. */
  async save(options?: { overwrite: boolean }): Promise<boolean> {
    const { wiring } = this.#edits;
    this.#tell({ state: "saving", message: "Saving…" });
    try {
      const bytes = writeDocument("wiring", wiring);
      await this.#parts.disk.write(this.#path, bytes, options);
      await this.#parts.files.mount([{ [this.#path]: bytes }]);
      if (wiring === this.#edits.wiring) this.#tell({ state: "saved", message: `Kept in ${this.#path}` });
      return true;
    } catch (error) {
      const isConflict = error instanceof GuffError && error.code === "file-changed";
      this.#tell({ state: isConflict ? "conflict" : "failed", message: `Not kept. ${messageOf(error)}` });
      return false;
    }
  }

  #keep(changes: readonly Change[]): void {
    if (this.#obstacle !== undefined) return;
    if (changes.length === 0) return this.#saveLayout();
    const before = this.#edits.wiring;
    const lost = changes.filter((change) => !this.#edits.keep(change));
    const saving = this.#edits.wiring === before ? Promise.resolve(true) : this.save();
    void saving.then((saved) => saved && lost.length > 0 && this.#tell({ state: "not-kept", message: NOT_KEPT }));
  }

  #saveLayout(): void {
    // The first layout is no edit: a look at a level leaves no file behind.
    const { undo, redo } = this.session.graph.get();
    if (undo === undefined && redo === undefined) return;
    const { world, disk } = this.#parts;
    const { nodes, composites } = this.session.layout();
    const placed = Object.entries(nodes).filter(([name]) => !name.startsWith("spawned #"));
    const text = writeLayout({ nodes: Object.fromEntries(placed), composites });
    disk.write(besideMap(world.level.path, "layout"), text).catch((error: unknown) => {
      this.#tell({ state: "not-kept", message: `Positions are not kept. ${messageOf(error)}` });
    });
  }

  #tell(keeping: Keeping): void {
    this.#keeping = keeping;
    this.#changes.emit();
  }
}
