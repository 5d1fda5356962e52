import { MathUtils, SaveSlot, type State } from "guff";

export const RANGES = {
  volume: { label: "Volume", min: 0, max: 1 },
  music: { label: "Music", min: 0, max: 1 },
  sensitivity: { label: "Sensitivity", min: 0.2, max: 3 },
};
export type Setting = keyof typeof RANGES;
export const SETTINGS = Object.keys(RANGES) as Setting[];

/** The player's choices, which start from `config.lua` and are kept between visits. */
export class Settings {
  readonly #state: State;
  /** Settings are no progress, so the latest change wins. */
  readonly #slot = new SaveSlot("pump-station-settings", { ask: () => true });

  constructor(state: State) {
    this.#state = state;
  }

  get(name: Setting): number {
    const { game, input } = this.#state;
    if (name === "sensitivity") return Math.abs(input.sensitivity("lookX"));
    return game.audio.volume[name === "volume" ? "master" : "music"];
  }

  set(name: Setting, wanted: number): void {
    const { game, input } = this.#state;
    const value = MathUtils.clamp(wanted, RANGES[name].min, RANGES[name].max);
    if (name !== "sensitivity") {
      game.audio.volume[name === "volume" ? "master" : "music"] = value;
      return;
    }
    // An axis that the config inverts stays inverted.
    for (const axis of ["lookX", "lookY"]) input.setSensitivity(axis, input.sensitivity(axis) < 0 ? -value : value);
  }

  async restore(): Promise<void> {
    const bytes = await this.#slot.read();
    if (!bytes) return;
    const stored = JSON.parse(new TextDecoder().decode(bytes)) as Record<Setting, number>;
    for (const name of SETTINGS) if (Number.isFinite(stored[name])) this.set(name, stored[name]);
  }

  async store(): Promise<void> {
    const values = Object.fromEntries(SETTINGS.map((name) => [name, this.get(name)]));
    await this.#slot.write(new TextEncoder().encode(JSON.stringify(values)));
  }
}
