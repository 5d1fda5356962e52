/** The event on `window` at which every field takes the text that has been typed into it. One that cannot, cancels it. */
export const COMMIT_TYPING = "guff:commit-typing";

/**
 * Enters what has been typed but not yet entered. Call it before a save, and before the editor goes away. Gives false if
 * some text does not fit its type, and so is still only in its field.
 */
export function commitTyping(): boolean {
  return window.dispatchEvent(new Event(COMMIT_TYPING, { cancelable: true }));
}
