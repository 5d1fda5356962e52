export type Queue = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Gives a function that runs each piece of work once the earlier ones have ended, well or badly. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}
