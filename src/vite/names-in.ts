const LONGEST_NAME = 260;

/** All that could be a file's name in code, text or binary data: what stands between quotes, and each word of it. */
export function namesIn(text: string): Set<string> {
  const names = new Set<string>();
  // A name may hold an apostrophe, or stand between two.
  const runs = [...text.split(/["`\p{Cc}]/u), ...text.split(/["'`\p{Cc}]/u)];
  for (const name of runs.flatMap((run) => [run, ...run.split(/[\s,]+/)])) {
    if (name.length > 0 && name.length <= LONGEST_NAME) names.add(name);
  }
  return names;
}

/** The beginnings of paths that code finishes as it runs: `sounds/${name}`, or "sounds/" + name, or .. in Lua. */
export function openPrefixesIn(code: string): string[] {
  const matches = code.matchAll(/["'`]([\p{L}\p{M}\p{N}_. -]+\/[\p{L}\p{M}\p{N}_./ -]*)(?:\$\{|["'`]\s*(?:\+|\.\.))/gu);
  return Array.from(matches, ([, prefix]) => prefix);
}
