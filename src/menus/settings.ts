import { checkChoice, checkNumber, checkOptions, quote } from "../core/checks.js";
import { GuffError } from "../core/errors.js";
import { isRecord } from "../core/records.js";
import type { Input } from "../toolkit/input/input.js";
import { SaveSlot } from "../world/saves/save-slot.js";

/** What a setting holds. */
export type SettingValue = number | boolean | string;

/** One remembered choice. A number is a slider, a boolean a switch, and a string with `choices` a list. */
export interface Setting {
  /** What it is until the player changes it. */
  readonly value: SettingValue;
  /** Default: its name, spelt out. */
  readonly label?: string;
  /** A slider's range. Defaults: 0, 1 and a twentieth of the range. */
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
  /** A slider's value as it is shown. */
  format?(value: number): string;
  /** Labels by value. A string without them is remembered, but is not among the options. */
  readonly choices?: Readonly<Record<string, string>>;
  /** Called with each change, and at the start with a value that was remembered. */
  apply?(value: SettingValue): void;
}

const FIELDS = ["value", "label", "min", "max", "step", "format", "choices", "apply"] as const;
/** Settings and rebound actions are stored side by side in one JSON object. */
const BINDING = "bind:";

/** The player's options and rebound controls. Only what they have changed is stored, so that new defaults reach them. */
export class Settings {
  /** Every setting, by name. */
  readonly all: Readonly<Record<string, Setting>>;
  readonly #input: Input;
  readonly #firstBindings: Record<string, string[]>;
  readonly #chosen = new Map<string, SettingValue>();
  readonly #slot: SaveSlot;
  readonly #onNotStored: () => void;
  /** What is still to be stored. Undefined forgets a key. */
  #changes: Record<string, unknown> = {};
  #writing = Promise.resolve();

  /** @internal */
  constructor(name: string, all: Record<string, Setting>, input: Input, onNotStored: () => void) {
    for (const [key, setting] of Object.entries(all)) checkSetting(key, setting);
    this.all = all;
    this.#input = input;
    this.#firstBindings = input.bindings;
    // Settings are no progress, so the latest change wins.
    this.#slot = new SaveSlot(`${name}-settings`, { ask: () => true });
    this.#onNotStored = onNotStored;
  }

  get(name: string): SettingValue {
    return this.#chosen.get(name) ?? this.#find(name).value;
  }

  /** Applies a value, and remembers it. A number is brought into its range. */
  set(name: string, value: SettingValue): void {
    if (!this.#choose(name, value)) {
      throw new GuffError("bad-argument", `The setting "${name}" cannot be ${quote(value)}.`);
    }
    this.#store({ [name]: this.get(name) });
  }

  /** Remembers the controls that an action has now. */
  keepBinding(action: string): void {
    this.#store({ [BINDING + action]: this.#input.bindings[action] });
  }

  /** Forgets the player's choices of the settings named. */
  reset(names: readonly string[]): void {
    for (const name of names) {
      if (this.#chosen.delete(name)) this.all[name].apply?.(this.get(name));
      this.#store({ [name]: undefined });
    }
  }

  /** Gives every action the controls that the game began with. */
  resetBindings(): void {
    for (const [action, controls] of Object.entries(this.#firstBindings)) {
      this.#input.bind(action, controls);
      this.#store({ [BINDING + action]: undefined });
    }
  }

  /** @internal What no longer fits the game, as after an update, is passed over. */
  async restore(): Promise<void> {
    const stored = await this.#read();
    for (const name of Object.keys(this.all)) this.#choose(name, stored[name]);
    for (const action of Object.keys(this.#firstBindings)) {
      const controls = stored[BINDING + action];
      try {
        if (Array.isArray(controls)) this.#input.bind(action, controls);
      } catch {
        // It names a control that does not exist, so the action keeps the game's own.
      }
    }
  }

  #find(name: string): Setting {
    return this.all[checkChoice(name, Object.keys(this.all), "A setting's name")];
  }

  /** Tells whether the value fits. */
  #choose(name: string, value: unknown): boolean {
    const setting = this.#find(name);
    const { min = 0, max = 1, choices } = setting;
    if (typeof value !== typeof setting.value || Number.isNaN(value)) return false;
    if (choices && !Object.hasOwn(choices, value as string)) return false;
    this.#chosen.set(name, typeof value === "number" ? Math.min(max, Math.max(min, value)) : (value as SettingValue));
    setting.apply?.(this.get(name));
    return true;
  }

  async #read(): Promise<Record<string, unknown>> {
    try {
      const stored: unknown = JSON.parse(new TextDecoder().decode(await this.#slot.read()));
      return isRecord(stored) ? stored : {};
    } catch {
      return {};
    }
  }

  #store(changes: Record<string, unknown>): void {
    Object.assign(this.#changes, changes);
    this.#writing = this.#writing.then(() => this.#write()).catch(this.#onNotStored);
  }

  /** It reads first, so that what another tab has changed stays. */
  async #write(): Promise<void> {
    if (Object.keys(this.#changes).length === 0) return;
    const merged = { ...(await this.#read()), ...this.#changes };
    this.#changes = {};
    await this.#slot.write(new TextEncoder().encode(JSON.stringify(merged)));
  }
}

function checkSetting(name: string, setting: Setting): void {
  const owner = `The setting "${name}"`;
  checkOptions(setting, FIELDS, owner);
  const { value, min = 0, max = 1, choices } = setting;
  if (choices) checkChoice(value as string, Object.keys(choices), `${owner}'s value`);
  else if (typeof value !== "boolean" && typeof value !== "string")
    checkNumber(value, `${owner}'s value`, { min, max });
}
