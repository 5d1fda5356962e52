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
  if (error instanceof Error) return error.message;
  try {
    return String(error);
  } catch {
    // Anything can be thrown, even an object that has no `toString`.
    return Object.prototype.toString.call(error);
  }
}

/** Whether the network is at fault rather than the file, so that another try may succeed. */
export function isDownloadFailure(error: unknown): error is GuffError {
  return error instanceof GuffError && error.code.startsWith("download-");
}

/** Rethrows what was caught while finishing other work: one error as it is, several together. */
export function throwCollected(errors: readonly unknown[]): void {
  if (errors.length === 1) throw errors[0];
  if (errors.length > 1) throw new AggregateError(errors, errors.map(messageOf).join("; "));
}
