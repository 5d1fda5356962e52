/** A character with the marks and joiners that must stay on its line. */
const CLUSTER = /.(?:[\p{M}\p{Emoji_Modifier}]|\u200d.?)*/gsu;
const SPACE = /^[ \t\u2000-\u2006\u2008-\u200b\u3000]$/;
const DASH = /^[-\u2010\u2013\u2014]$/;
/** Scripts that are written without spaces, and break between any two characters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const CLOSING = /^[\p{Pe}\p{Pf}.,!?:;、。，！？：；ー]/u;
const OPENING = /^[\p{Ps}\p{Pi}]/u;

/** Breaks a paragraph into lines that fit: between words if it can, and else inside one. */
export function wrap(paragraph: string, fits: (line: string) => boolean): string[] {
  if (fits(paragraph)) return [paragraph];
  const clusters = paragraph.match(CLUSTER) ?? [];
  const lineOf = (start: number, end: number): string => {
    while (end > start && SPACE.test(clusters[end - 1])) end--;
    return clusters.slice(start, end).join("");
  };

  const lines: string[] = [];
  for (let start = 0; start < clusters.length;) {
    const longest = start + mostThatFit(clusters.length - start, (count) => fits(lineOf(start, start + count)));
    let end = longest;
    while (end > start && end < clusters.length && !mayBreak(clusters[end - 1], clusters[end])) end--;
    if (end === start) end = longest;
    lines.push(lineOf(start, end));
    start = end;
    while (start < clusters.length && SPACE.test(clusters[start])) start++;
  }
  return lines;
}

function mayBreak(before: string, after: string): boolean {
  if (SPACE.test(before)) return true;
  if (CLOSING.test(after) || OPENING.test(before)) return false;
  // A hyphen before a digit may be a minus sign.
  if (DASH.test(before)) return !/\d/.test(after);
  return UNSPACED.test(before) || UNSPACED.test(after);
}

/** At least 1. Kerning makes widths not add up, so each try is shaped whole; doubling and halving keeps them few. */
function mostThatFit(available: number, fits: (count: number) => boolean): number {
  let fitting = 1;
  while (fitting * 2 <= available && fits(fitting * 2)) fitting *= 2;
  for (let step = fitting / 2; step >= 1; step /= 2) {
    if (fitting + step <= available && fits(fitting + step)) fitting += step;
  }
  return fitting;
}
