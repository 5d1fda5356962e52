// A state may always ask for one thing more, so this much weight is kept back until the load ends.
const RESERVE = 1;

interface Task {
  readonly weight: number;
  done: number;
}

/** How far a load is, although its tasks only come to light one by one. It never goes backwards. */
export class LoadProgress {
  readonly #onChange: (fraction: number) => void;
  readonly #tasks = new Set<Task>();
  #fraction = 0;

  constructor(onChange: (fraction: number) => void) {
    this.#onChange = onChange;
  }

  /** Adds a task. Call the result with the fraction of it that is done. */
  add(weight: number): (done: number) => void {
    const task = { weight, done: 0 };
    this.#tasks.add(task);
    return (done) => this.#advance(task, Math.min(done, 1));
  }

  /** Reports completion. Tasks that are still running are no longer heard. */
  finish(): void {
    this.#tasks.clear();
    this.#onChange(1);
  }

  /** Work that gets done takes its share of what is left of the bar. */
  #advance(task: Task, done: number): void {
    if (!this.#tasks.has(task) || !(done > task.done)) return;
    let outstanding = RESERVE;
    for (const each of this.#tasks) outstanding += each.weight * (1 - each.done);
    this.#fraction += ((1 - this.#fraction) * task.weight * (done - task.done)) / outstanding;
    task.done = done;
    if (done === 1) this.#tasks.delete(task);
    this.#onChange(this.#fraction);
  }
}
