/** The results that a pure function gave in the last draft. Those that a draft does not ask for are forgotten. */
export class Recall<Result> {
  #last = new Map<unknown, Entry<Result>>();
  #current = new Map<unknown, Entry<Result>>();
  /** How many results this draft has asked for, and how many of those were made afresh. */
  tally = { all: 0, run: 0 };

  /** Call it before a draft's first `get`. */
  begin(): void {
    this.#last = this.#current;
    this.#current = new Map();
    this.tally = { all: 0, run: 0 };
  }

  /** `inputs` lists all that `make` reads, and is compared by identity. `key` only says where to look. Nobody may change the result. */
  get(key: string | number | object, inputs: readonly unknown[], make: () => Result): Result {
    let entry = this.#current.get(key) ?? this.#last.get(key);
    this.tally.all++;
    if (!entry || !areSame(entry.inputs, inputs)) {
      entry = { inputs, result: make() };
      this.tally.run++;
    }
    this.#current.set(key, entry);
    return entry.result;
  }
}

interface Entry<Result> {
  inputs: readonly unknown[];
  result: Result;
}

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (!Object.is(a[index], b[index])) return false;
  return true;
}
