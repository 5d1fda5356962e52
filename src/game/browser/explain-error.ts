import { GuffError, isDownloadFailure, messageOf } from "../../core/errors.js";

/** What a page says by itself. A further key is an error's code, and gives what to say for that error. */
export const SCREEN_WORDS = {
  loading: "Loading",
  dismiss: "Dismiss",
  offline: "The game cannot reach its server. Check your connection and try again, or reload the page.",
};

/** How Chromium, Firefox and Safari report a `fetch` or an `import()` that did not get through. */
const NO_ANSWER = /^(Failed to fetch|NetworkError|Load failed)|dynamically imported module|module script failed/;
const MOST_CAUSES = 8;

/** An error as a player is told of it. A failure of the network says what to do, and leaves its details to the console. */
export function explainError(error: unknown, words: Readonly<Record<string, string>>): string {
  if (error instanceof GuffError && Object.hasOwn(words, error.code)) return words[error.code];
  let cause = error;
  for (let depth = 0; depth < MOST_CAUSES && cause instanceof Error; depth++) {
    if (NO_ANSWER.test(cause.message) || isDownloadFailure(cause)) return words.offline;
    cause = cause.cause;
  }
  return messageOf(error);
}
