/** A game that `guff new` can start from. */
export interface Starter {
  /** In Guff's package. */
  readonly folder: string;
  readonly description: string;
  /** The packages that it needs beside Guff and three.js. Their ranges are those of Guff's own package.json. */
  readonly dependencies: readonly string[];
  /** Beside those that every game has. */
  readonly scripts?: Readonly<Record<string, string>>;
}

const MULTIPLAYER = ["@colyseus/core", "@colyseus/sdk", "@colyseus/ws-transport", "express"];

export const STARTERS = {
  garden: { folder: "template", description: "The smallest whole game, for the tutorial", dependencies: [] },
  arena: {
    folder: "starters/arena",
    description: "A shooter of two levels, for one player or in co-op",
    dependencies: [...MULTIPLAYER, "jolt-physics"],
    scripts: { serve: "guff serve" },
  },
  outdoor: {
    folder: "starters/outdoor",
    description: "An island from Blender, with a physics puzzle and someone to talk to",
    dependencies: ["jolt-physics"],
  },
} satisfies Record<string, Starter>;

export type StarterName = keyof typeof STARTERS;

export const DEFAULT_STARTER: StarterName = "garden";
