const MOST_ERROR_LINES = 2;

export function print(text: string): void {
  process.stdout.write(`${printable(text).trimEnd()}\n`);
}

export function printWarning(message: string): void {
  printError(`warning: ${message}`);
}

export function printError(message: string): void {
  const lines = message.trim().split(/\s*\n\s*/, MOST_ERROR_LINES);
  process.stderr.write(`guff: ${printable(lines.join("\n"))}\n`);
}

/** Names come from other people's files, and must not be able to drive the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "?");
}
