/** What the development server tells the panel's loader. */
export interface PanelSettings {
  /** The project's folder, which tells its files and its unsaved edits from another project's. */
  readonly project: string;
  /** The path of `assets/` in the project, with its slash. */
  readonly assets: string;
}

/** A page has written a wiring file. */
export interface WiringWritten {
  /** Under `assets/`. */
  readonly path: string;
}
