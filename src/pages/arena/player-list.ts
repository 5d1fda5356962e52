import { html } from "guff/menus";
import type { Session } from "guff/net";

/** A row for each player. Past `most` rows, the last one counts the rest, and one's own name is kept in the list. */
export function listPlayers({ seats, seat }: Pick<Session, "seats" | "seat">, most = Infinity): HTMLElement[] {
  const others = seats.filter(({ id }) => id !== seat?.id);
  const left = seats.length > most ? others.slice(most - 2) : [];
  const rows = seats
    .filter((each) => !left.includes(each))
    .map(({ id, name, connected }) =>
      html("li", { className: id === seat?.id ? "own" : "" }, html("bdi", {}, name), !connected && " (away)"),
    );
  return left.length > 0 ? [...rows, html("li", {}, `and ${left.length} more`)] : rows;
}
