/** A number with its decimal comma, as in "2,5", written with a point. Other text stays as it is. */
export function withDecimalPoint(text: string): string {
  return text.replace(/^(\s*[+-]?\d*),(?=\d+(?:[^\d,.][^\d,]*)?$)/, "$1.");
}

/** Why one number's commas cannot be read, if they cannot: "1,500" is 1.5 in Berlin and 1500 in London. */
export function doubtAboutCommas(text: string): string | undefined {
  const isGrouped = /^\s*[+-]?[1-9]\d{0,2},\d{3}(?!\d)/.test(text);
  if (!isGrouped && !withDecimalPoint(text).includes(",")) return undefined;
  return "Its comma may be a decimal comma, or part thousands or items. Write one number, with a point for decimals.";
}
