/** Every failure that Guff reports. `code` is stable across releases; the message is for people. */
export class GuffError extends Error {
  override readonly name = "GuffError";
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Something wrong that did not stop the work, such as a missing texture. */
export interface Warning {
  readonly code: string;
  readonly message: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Rethrows what was caught while finishing other work: one error as it is, several together. */
export function throwCollected(errors: readonly unknown[]): void {
  if (errors.length === 1) throw errors[0];
  if (errors.length > 1) throw new AggregateError(errors, errors.map(messageOf).join("; "));
}
