import type { Bytes, ByteSource } from "./layer.js";

/** Bytes that nobody asked for cost less than a request, up to about this many. */
const WIDEST_GAP = 4096;
/** Beyond this, one read would keep too many files waiting. */
const LONGEST_RUN = 1 << 20;

interface Wish {
  offset: number;
  length: number;
  grant(bytes: Promise<Bytes>): void;
}

interface Run {
  start: number;
  end: number;
  wishes: Wish[];
}

/** Joins reads that are made together and lie close, such as those of a game's hundred shader scripts, into one. */
export class GatheredSource implements ByteSource {
  readonly size: number;
  readonly #source: ByteSource;
  readonly #wishes: Wish[] = [];

  constructor(source: ByteSource) {
    this.size = source.size;
    this.#source = source;
  }

  /** The result may share its memory with those of other reads. */
  read(offset: number, length: number): Promise<Bytes> {
    if (this.#wishes.length === 0) queueMicrotask(() => this.#readAll());
    return new Promise((grant) => void this.#wishes.push({ offset, length, grant }));
  }

  #readAll(): void {
    for (const run of joinIntoRuns(this.#wishes.splice(0))) {
      const reading = this.#readRun(run);
      for (const wish of run.wishes) {
        const from = wish.offset - run.start;
        wish.grant(reading.then((bytes) => bytes.subarray(from, from + wish.length)));
      }
    }
  }

  /** Async, so that a source that throws at once fails its readers too. */
  async #readRun({ start, end }: Run): Promise<Bytes> {
    return this.#source.read(start, end - start);
  }
}

function joinIntoRuns(wishes: readonly Wish[]): Run[] {
  const runs: Run[] = [];
  for (const wish of wishes.toSorted((a, b) => a.offset - b.offset)) {
    const end = wish.offset + wish.length;
    const run = runs.at(-1);
    if (run && wish.offset <= run.end + WIDEST_GAP && end - run.start <= LONGEST_RUN) {
      run.end = Math.max(run.end, end);
      run.wishes.push(wish);
    } else runs.push({ start: wish.offset, end, wishes: [wish] });
  }
  return runs;
}
