/** What `guff play` tells its page about the `.map` or glTF level that it watches. */
export interface DraftStatus {
  /** Where the level is among the sources, such as `maps/hall.bsp`. */
  readonly path: string;
  /** Differs for each good build, even from one run to the next. There is none before the first. */
  readonly version?: string;
  /** The full build has taken the place of this version's draft. */
  readonly isLit?: boolean;
  /** Differs once any other file has changed, and from one run to the next. */
  readonly filesVersion?: string;
  readonly compiling: boolean;
  /** Why the last save gave no level. */
  readonly error?: string;
  /** Those of the last good build. */
  readonly warnings: readonly string[];
}
