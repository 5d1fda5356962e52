/** The event on `window` at which every field takes the text that has been typed into it. */
export const COMMIT_TYPING = "guff:commit-typing";

/** Enters what has been typed but not yet entered. Call it before a save, and before the editor goes away. */
export function commitTyping(): void {
  window.dispatchEvent(new Event(COMMIT_TYPING));
}
