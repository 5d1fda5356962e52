const MOST_LISTED = 24;

/** The end of an error about a wrong name: the likely intended one, then the valid ones. */
export function describeChoices(wrong: string, valid: Iterable<string>): string {
  const names = [...valid];
  if (names.length === 0) return "There are none.";
  const nearest = closestName(wrong, names);
  const hint = nearest === undefined ? "" : `Did you mean "${nearest}"? `;
  const rest = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : "";
  return `${hint}Valid: ${names.slice(0, MOST_LISTED).join(", ")}${rest}.`;
}

/** The name that `wrong` is most likely a misspelling of, if any is near enough. */
export function closestName(wrong: string, valid: Iterable<string>): string | undefined {
  const wanted = String(wrong).toLowerCase();
  let nearest: string | undefined;
  let allowed = Math.min(3, Math.ceil(wanted.length / 3));
  for (const name of valid) {
    if (Math.abs(name.length - wanted.length) > allowed) continue;
    const distance = editDistance(wanted, name.toLowerCase());
    if (distance > allowed) continue;
    nearest = name;
    allowed = distance - 1;
  }
  return nearest;
}

function editDistance(from: string, to: string): number {
  let previous = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 0; row < from.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < to.length; column++) {
      const replace = previous[column] + (from[row] === to[column] ? 0 : 1);
      current.push(Math.min(replace, previous[column + 1] + 1, current[column] + 1));
    }
    previous = current;
  }
  return previous[to.length];
}
