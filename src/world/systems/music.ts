import { AnnounceEvent } from "../events.js";
import { defineSystem } from "./define-system.js";

/** Remembers the last `announce("music", key)`, for saves and for those who join later. Every world has it. */
export const music = defineSystem({
  name: "guff:music",
  start(world, { keep }) {
    /** Undefined while the level's own plays. */
    const state: { key: string | undefined } = { key: undefined };
    world.on(AnnounceEvent, ({ value: [name, key] }) => {
      if (name === "music") state.key = typeof key === "string" ? key : "";
    });
    keep({
      version: 1,
      // No rule reads it, so a state may change the music without spoiling a replay.
      hashed: false,
      capture: () => musicBytes(state.key),
      restore(bytes) {
        state.key = bytes.length > 0 ? String(JSON.parse(new TextDecoder().decode(bytes))) : undefined;
      },
    });
    return state;
  },
});

export function musicBytes(key: string | undefined): Uint8Array {
  return new TextEncoder().encode(key === undefined ? "" : JSON.stringify(key));
}
