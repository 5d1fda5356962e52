/** What `guff edit` tells its page. */
export interface PageSettings {
  /** The project's folder, which tells its unsaved work from another's. */
  readonly project: string;
  readonly file: string | undefined;
}
