/**
 * One shape moving in a straight line, and the first thing it meets, in map units. The shape is a box grown by a
 * radius; with neither, it is a ray. Numbers travel in this object because V8 allocates to pass them as arguments.
 */
export class Sweep {
  /** Where the shape's centre starts. */
  x = 0;
  y = 0;
  z = 0;
  moveX = 0;
  moveY = 0;
  moveZ = 0;
  halfX = 0;
  halfY = 0;
  halfZ = 0;
  radius = 0;
  /** The contents that block. */
  mask = 0;

  fraction = 1;
  normalX = 0;
  normalY = 0;
  normalZ = 0;
  startSolid = false;
  allSolid = false;
  contents = 0;
  surfaceFlags = 0;
  texture = "";

  /** Whether the move may shave a brush's edge by less than the skin, and the fractions between which it did. */
  mayShave = true;
  // `clear` sets these. If they began as whole numbers, the first shave would make V8 compile all tracing afresh.
  shavedFrom = NaN;
  shavedTo = NaN;

  /** Forgets the answer and keeps the question. */
  clear(): void {
    this.fraction = 1;
    this.normalX = this.normalY = this.normalZ = 0;
    this.startSolid = this.allSolid = false;
    this.contents = this.surfaceFlags = 0;
    this.texture = "";
    this.shavedFrom = 1;
    this.shavedTo = 0;
  }

  /** Records that the whole move lies inside one solid. */
  bury(contents: number): void {
    this.clear();
    this.fraction = 0;
    this.startSolid = this.allSolid = true;
    this.contents = contents;
  }
}
