// A level or a room is one entry in the browser's history, over that of the menu, so that Back leads to the menu.
import type { Scope } from "guff";

/** What the present entry holds. Undefined in the menu's entry. */
export function currentVisit<Visit>(): Visit | undefined {
  return (history.state as { visit?: Visit } | null)?.visit;
}

/** Whether the page has been opened afresh, rather than reloaded or come back to. */
export function isNewPage(): boolean {
  return history.state === null;
}

export function noteVisit(visit: object, url?: URL): void {
  if (currentVisit()) return history.replaceState({ visit }, "", url);
  noteMenu();
  history.pushState({ visit }, "", url);
}

export function noteMenu(): void {
  history.replaceState({}, "");
}

/** Calls back when Back or Forward has been pressed. */
export function followHistory<Visit>(scope: Scope, go: (visit: Visit | undefined) => void): void {
  scope.listen(window, "popstate", () => go(currentVisit<Visit>()));
}
