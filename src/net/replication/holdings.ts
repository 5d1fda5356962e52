import type { Clusters } from "./sight.js";
import type { Subject } from "./subject.js";

/**
 * What one client has of each subject, by the subject's `slot`. A snapshot reads this for every pair of a client and a
 * subject, so it lies in plain lists, which are several times as quick as a map of objects.
 */
export class Holdings {
  /** Undefined where the client has none. */
  readonly subjects: (Subject | undefined)[] = [];
  readonly versions: number[] = [];
  /** The world's time when each was last in sight. */
  readonly seenAt: number[] = [];
  /** Where the client believes each fixture to be. */
  readonly clusters: Clusters[] = [];

  has(subject: Subject): boolean {
    return subject.slot < this.subjects.length && this.subjects[subject.slot] === subject;
  }

  /** Whether the client has it as it is now. */
  isCurrent(subject: Subject): boolean {
    return this.has(subject) && this.versions[subject.slot] === subject.version;
  }

  add(subject: Subject, time: number): void {
    const { slot } = subject;
    // A list with gaps is slow.
    while (this.subjects.length <= slot) {
      this.subjects.push(undefined);
      this.versions.push(0);
      this.seenAt.push(0);
      this.clusters.push(subject.clusters);
    }
    this.subjects[slot] = subject;
    this.versions[slot] = subject.version;
    this.seenAt[slot] = time;
    this.clusters[slot] = subject.clusters;
  }

  delete({ slot }: Subject): void {
    this.subjects[slot] = undefined;
  }
}
