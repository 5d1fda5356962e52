import { t } from "guff/components";

/** The conditions at one end of a tube. */
export const Flow = t.struct("Flow", {
  liquid: t.string({ doc: "Empty where nothing flows" }),
  pressure: t.float({ min: 0, doc: "In bar" }),
  velocity: t.float({ min: 0, doc: "In metres a second" }),
});
export type Flow = typeof Flow.default;

export const DRY: Flow = Flow.default;

/** Conditions on their way through a piece of pipe. Each arrives `gap` seconds after the one before it. */
export const Transit = t.vector(t.struct("Parcel", { flow: Flow, gap: t.double() }));

/** Far less than a tick, and far more than the rounding in a sum of gaps. */
const SAME_TICK = 1e-9;

interface Pipe {
  readonly config: { readonly length: number; readonly diameter: number };
  readonly data: { transit: { flow: Flow; gap: number }[]; output: Flow };
  readonly out: { outflow(flow: Flow): void };
  after(seconds: number, timer: "arrive"): void;
  remaining(timer: "arrive"): number | undefined;
}

/** A game's rule, not a law of physics: a pipe forty times as long as it is wide takes a second. */
export function delayOf({ length, diameter }: Pipe["config"]): number {
  return length / diameter / 40;
}

/** Starts conditions on their way. They queue, since setting the timer again would drop those ahead of them. */
export function carry(pipe: Pipe, flow: Flow): void {
  const { transit } = pipe.data;
  const lastArrival = transit.slice(1).reduce((sum, { gap }) => sum + gap, pipe.remaining("arrive") ?? 0);
  const gap = delayOf(pipe.config) - lastArrival;
  if (transit.length === 0) pipe.after(gap, "arrive");
  // Of two changes in one tick, only the later is left to arrive.
  if (transit.length > 0 && gap < SAME_TICK) transit[transit.length - 1] = { ...transit[transit.length - 1], flow };
  else transit.push({ flow, gap });
}

/** The handler of a pipe's `arrive` timer: the paper's "output conditions changed". */
export function arrive(pipe: Pipe): void {
  const [{ flow }, ...behind] = pipe.data.transit;
  pipe.data.transit = behind;
  pipe.data.output = flow;
  pipe.out.outflow(flow);
  if (behind.length > 0) pipe.after(behind[0].gap, "arrive");
}
