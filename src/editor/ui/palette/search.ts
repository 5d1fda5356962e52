import type { PaletteEntry } from "../../session.js";

/** The definitions that hold every word, in a name, help text or slot. Those with it in their name come first, and the rest keep their order. */
export function searchDefinitions(definitions: readonly PaletteEntry[], query: string): PaletteEntry[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const ranked = definitions.map((definition) => {
    const rank = words.reduce((sum, word) => sum + rankOf(definition, word), 0);
    return { definition, rank };
  });
  return ranked
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank)
    .map(({ definition }) => definition);
}

function rankOf({ name, doc = "", inputs, outputs }: PaletteEntry, word: string): number {
  const title = name.toLowerCase();
  if (title === word) return 0;
  if (title.startsWith(word)) return 1;
  if (title.includes(word)) return 2;
  const rest = [doc, ...Object.keys(inputs), ...Object.keys(outputs)].join(" ");
  return rest.toLowerCase().includes(word) ? 3 : Infinity;
}
