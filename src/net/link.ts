/** One end of an ordered, reliable connection that carries whole packets. */
export interface Link {
  /** The bytes are the link's from then on. */
  send(bytes: Uint8Array): void;
  /** Sets who hears the other end's packets, in place of any earlier listener. */
  onMessage(listener: (bytes: Uint8Array) => void): void;
  /** Ends it for good, after all that was sent. The reason is an error's code, such as "too-frequent". */
  close(reason: string): void;
}
