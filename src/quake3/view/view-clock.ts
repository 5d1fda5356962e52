/** The time of a view's animations, in seconds. It runs by itself until it is first set. */
export class ViewClock {
  readonly #start = performance.now();
  #set: number | undefined;

  get time(): number {
    return this.#set ?? (performance.now() - this.#start) / 1000;
  }

  set time(seconds: number) {
    this.#set = seconds;
  }
}
