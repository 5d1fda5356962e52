import { defineEntity, defineSequence, t } from "guff";

/** Each map names the next in its trigger_changelevel. */
export const FIRST_MAP = "court";

/** The names in these steps are targetnames in forge.map. */
export const Awakening = defineSequence({
  name: "awakening",
  doc: "The cutscene in which the forge lights up and the Warden wakes.",
  steps: [
    { letterbox: true },
    { camera: "wide_shot", lookAt: "vault_middle", seconds: 1 },
    { send: "lamps.on" },
    { send: "runes.show" },
    { wait: 1 },
    { send: "vault.open" },
    { camera: "close_shot", lookAt: "vault_middle", seconds: 2 },
    { until: "vault.opened" },
    { say: "Who lights my forge?", speaker: "Warden", sound: "sounds/alert.wav" },
    { send: "warden.wake" },
    { send: "nests.spawn" },
  ],
});

export const Victory = defineEntity({
  name: "victory",
  doc: "Ends the game, a moment after it is fired.",
  inputs: { win: t.signal() },
  assets: ["sounds/win.wav"],
  on: {
    win(self) {
      self.world.sound("sounds/win.wav");
      self.after(2.5, "end");
    },
  },
  timers: {
    // A world's values reach every player's page, where play.ts watches for this one.
    end: (self) => void (self.world.values.won = true),
  },
});
