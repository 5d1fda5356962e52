import { t } from "../world/public.js";

/** The keys with which a map keeps an entity for some of Quake's game modes. A world counts as a free-for-all. */
export const modeKeys = {
  notfree: t.boolean({ doc: "It is for team games, and is left out" }),
  gametype: t.string({ doc: "It is left out if this lists game modes, but not ffa" }),
};

export function isForOtherModes({ notfree, gametype }: { notfree: boolean; gametype: string }): boolean {
  return notfree || (gametype !== "" && !gametype.includes("ffa"));
}
