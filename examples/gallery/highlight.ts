const KEYWORDS =
  "async await class const else export extends for from function if import let new of override readonly return this type";

const TOKENS = {
  comment: /\/\/.*|\/\*[^]*?\*\//,
  string: /"(?:\\.|[^"\\\n])*"|`(?:\\.|[^`\\])*`/,
  keyword: new RegExp(`(?<![.#])\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b`),
  number: /\b\d[\d._]*\b/,
};

/** Colours TypeScript, well enough for short examples. */
export function highlight(source: string): (string | HTMLElement)[] {
  const kinds = Object.keys(TOKENS);
  const groups = Object.values(TOKENS).map((token) => `(${token.source})`);
  // Splitting gives plain text, then an entry for each group, then plain text again.
  return source.split(new RegExp(groups.join("|"))).flatMap<string | HTMLElement>((text, index) => {
    if (!text) return [];
    const className = kinds[(index % (kinds.length + 1)) - 1];
    return className ? Object.assign(document.createElement("span"), { className, textContent: text }) : text;
  });
}
