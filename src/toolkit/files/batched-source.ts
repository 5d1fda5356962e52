import type { Bytes, ByteSource } from "./layer.js";

/** Bytes that nobody asked for cost less than a request, up to about this many. */
const WIDEST_GAP = 4096;
/** Beyond this, one read would keep too many files waiting. */
const LONGEST_RUN = 1 << 20;

interface PendingRead {
  offset: number;
  length: number;
  resolve(bytes: Promise<Bytes>): void;
}

interface Run {
  start: number;
  end: number;
  reads: PendingRead[];
}

/** Joins reads that are made together and lie close, such as those of a game's hundred shader scripts, into one. */
export class BatchedSource implements ByteSource {
  readonly size: number;
  readonly #source: ByteSource;
  readonly #reads: PendingRead[] = [];

  constructor(source: ByteSource) {
    this.size = source.size;
    this.#source = source;
  }

  /** The result may share its memory with those of other reads. */
  read(offset: number, length: number): Promise<Bytes> {
    if (this.#reads.length === 0) queueMicrotask(() => this.#readAll());
    return new Promise((resolve) => void this.#reads.push({ offset, length, resolve }));
  }

  #readAll(): void {
    for (const run of joinIntoRuns(this.#reads.splice(0))) {
      const reading = this.#readRun(run);
      for (const read of run.reads) {
        const from = read.offset - run.start;
        read.resolve(reading.then((bytes) => bytes.subarray(from, from + read.length)));
      }
    }
  }

  /** Async, so that a source that throws at once fails its readers too. */
  async #readRun({ start, end }: Run): Promise<Bytes> {
    return this.#source.read(start, end - start);
  }
}

function joinIntoRuns(reads: readonly PendingRead[]): Run[] {
  const runs: Run[] = [];
  for (const read of reads.toSorted((a, b) => a.offset - b.offset)) {
    const end = read.offset + read.length;
    const run = runs.at(-1);
    if (run && read.offset <= run.end + WIDEST_GAP && end - run.start <= LONGEST_RUN) {
      run.end = Math.max(run.end, end);
      run.reads.push(read);
    } else runs.push({ start: read.offset, end, reads: [read] });
  }
  return runs;
}
