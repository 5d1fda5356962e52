const WIDTH = 30;
// A stage that is over sooner than this needs no bar.
const SHOWN_AFTER_MILLISECONDS = 300;
// Without a terminal, a line for each quarter is enough for a log.
const LOGGED_STEPS = 4;
const ERASE_LINE = "\r\u001b[K";

/** Shows long stages on standard error: as a bar in a terminal, and as a few plain lines elsewhere. */
export class ProgressBar {
  #stage = "";
  #began = 0;
  #shownStep = -1;

  update(stage: string, fraction: number): void {
    if (stage !== this.#stage) {
      this.clear();
      this.#stage = stage;
      this.#began = performance.now();
    }
    const { isTTY } = process.stderr;
    const step = Math.floor(fraction * (isTTY ? 100 : LOGGED_STEPS));
    if (step === this.#shownStep || performance.now() - this.#began < SHOWN_AFTER_MILLISECONDS) return;
    this.#shownStep = step;

    const bar = "#".repeat(Math.round(fraction * WIDTH)).padEnd(WIDTH, ".");
    const line = `${stage.padEnd(14)} [${bar}] ${Math.floor(fraction * 100)}%`;
    process.stderr.write(isTTY ? ERASE_LINE + line : `${line}\n`);
  }

  clear(): void {
    if (process.stderr.isTTY && this.#shownStep >= 0) process.stderr.write(ERASE_LINE);
    this.#shownStep = -1;
  }
}
