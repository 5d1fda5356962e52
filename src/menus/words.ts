import { checkOptions } from "../core/checks.js";
import { SCREEN_WORDS } from "../game/browser/explain-error.js";

/** Every word that the menus show, in English. `{name}` stands for a value. */
export const ENGLISH = {
  ...SCREEN_WORDS,
  back: "Back",
  cancel: "Cancel",
  yes: "Yes",
  no: "No",
  on: "On",
  off: "Off",

  continue: "Continue",
  newGame: "New game",
  paused: "Paused",
  resume: "Resume",
  mainMenu: "Main menu",

  playTogether: "Play together",
  joinHelp: "Everyone who gives the same room plays in one game.",
  yourName: "Your name",
  defaultName: "Player",
  room: "Room",
  join: "Join",
  reconnecting: "Reconnecting…",

  save: "Save",
  load: "Load",
  autosave: "Autosave",
  slot: "Slot {number}",
  emptySlot: "Empty",
  damaged: "Damaged",
  noSaves: "There is no saved game yet.",
  saveGone: "That save is no longer there.",
  toFile: "To a file",
  fromFile: "Open a save…",
  saving: "Saving…",
  saved: "Saved.",
  notSaved: "Not saved. {reason}",
  notSavedInPlay: "Not saved. Pause to see why.",
  mayNotLast: "This browser may drop its saves when it quits. Keep a file too.",
  askReplace: "There is a saved game already. Replace it?",
  askChanged: "Another tab has saved since this one did. Replace that progress with this tab's?",
  askUnsaved: "What you have played since the last save will be lost. Leave anyway?",
  askOlder: "The autosave is newer, and playing on from here will replace it. Load anyway?",

  options: "Options",
  volume: "Volume",
  music: "Music",
  effects: "Effects",
  sensitivity: "Look speed",
  invertLook: "Invert look",
  fov: "Field of view",
  quality: "Quality",
  low: "Low",
  medium: "Medium",
  high: "High",
  reset: "Reset",
  askReset: "Put these back as they were at first?",
  optionsNotStored: "This browser did not store the change. It lasts until the page closes.",

  controls: "Controls",
  keyboard: "Keyboard",
  gamepad: "Gamepad",
  unbound: "None",
  pressKey: "Press a key or a mouse button. Esc cancels.",
  pressButton: "Press a button on the gamepad. Start cancels.",
  conflict: "Also: {actions}",
  touchHelp: "The left thumb moves, and the right thumb looks.",
  clickToLook: "Click to look around",
  health: "Health",
  armor: "Armour",

  opened: "Opened {files}: {maps}.",
  noMaps: "no maps",
  oneMap: "1 map",
  manyMaps: "{count} maps",
  notMaps: "{file} is not a pk3, a zip, a bsp or a glb.",

  /** By action. A leading minus is the backward direction. */
  actions: {
    moveY: "Forward",
    "-moveY": "Backward",
    "-moveX": "Left",
    moveX: "Right",
    lookX: "Look",
    lookY: "Look",
    jump: "Jump",
    crouch: "Crouch",
    sprint: "Sprint",
    use: "Use",
    fire: "Fire",
    pause: "Pause",
  } as Record<string, string>,
  /** By control. One that is not here goes by what is printed on it. */
  keys: {
    Escape: "Esc",
    ShiftLeft: "Shift",
    ShiftRight: "Right Shift",
    ArrowUp: "↑",
    ArrowDown: "↓",
    ArrowLeft: "←",
    ArrowRight: "→",
    MouseLeft: "Left click",
    MouseMiddle: "Middle click",
    MouseRight: "Right click",
    MouseX: "Mouse",
    MouseY: "Mouse",
    GamepadLeftX: "Left stick",
    GamepadLeftY: "Left stick",
    GamepadRightX: "Right stick",
    GamepadRightY: "Right stick",
  } as Record<string, string>,
  /** By the name of a weapon, or of an item in an inventory. One that is not here has its name spelt out. */
  items: {} as Record<string, string>,
  /** By an error's code, in place of its message. */
  errors: {} as Record<string, string>,
};

/** The menus' words, by their names. */
export type Words = typeof ENGLISH;

export function completeWords(given: Partial<Words>): Words {
  checkOptions(given, Object.keys(ENGLISH) as (keyof Words)[], `The menus' "words"`);
  return {
    ...ENGLISH,
    ...given,
    actions: { ...ENGLISH.actions, ...given.actions },
    keys: { ...ENGLISH.keys, ...given.keys },
  };
}

/** The words in the form that the error banner takes. */
export function screenWordsOf({ loading, dismiss, offline, errors }: Words): Record<string, string> {
  return { ...errors, loading, dismiss, offline };
}

/** Puts values in the place of their `{names}`. */
export function fill(text: string, values: Readonly<Record<string, string | number>>): string {
  return text.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}

/** A label for a name that has no word: "headBob" is "Head bob". */
export function spellOut(name: string): string {
  const spaced = name.replace(/([a-z])([A-Z\d])/g, "$1 $2").replaceAll("_", " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1).toLowerCase();
}
