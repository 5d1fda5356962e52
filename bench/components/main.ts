// Messages beside eventemitter3 and state changes beside XState, interleaved in one process; then large graphs.
// Usage: npm run bench:components -- [--check] [--skip-scale]
import { parseArgs } from "node:util";
import { measureBytes, measureRates, TARGET_BYTES } from "../support/measure.js";
import { chain, fanOut, type Race, stateChange } from "./races.js";
import { computedFraction, scalars } from "./scalars.js";

/** At ten times the size, linear work has a growth of 1 and quadratic work of 10. Caches and the collector add some. */
const TARGETS = { fanOutRatio: 1, stateRatio: 30, growth: 4 };
const SIZES = [
  ["chain", 10_000, 100_000],
  ["hub", 2_000, 20_000],
] as const;

const { values } = parseArgs({ options: { check: { type: "boolean" }, "skip-scale": { type: "boolean" } } });
const rounded = (value: number, digits = 2) => Number(value.toFixed(digits));

function report(what: string, value: number, target: string, met: boolean): void {
  console.log(`${what}: ${value.toFixed(2)} (target: ${target}). ${met ? "Met." : "MISSED."}`);
  if (!met && values.check) process.exitCode = 1;
}

function run({ guff, peer }: Race) {
  const [rate, peerRate] = measureRates([guff, peer]);
  return { rate, peerRate, ratio: rate / peerRate, bytes: measureBytes(guff), peerBytes: measureBytes(peer) };
}

function print(title: string, results: Record<string, ReturnType<typeof run>>): void {
  const rows = Object.entries(results).map(([name, result]) => [
    name,
    {
      "Guff M/s": rounded(result.rate / 1e6),
      "peer M/s": rounded(result.peerRate / 1e6),
      ratio: rounded(result.ratio),
      "Guff bytes": rounded(result.bytes),
      "peer bytes": rounded(result.peerBytes),
    },
  ]);
  console.log(title);
  console.table(Object.fromEntries(rows));
}

// The mixed graph runs first, so that neither side meets the others with code specialised for one handler.
// Before it come the peer's best cases, while it has met only one class.
const oneClass = (["loop", "message"] as const).map((cause) => run(fanOut(256, 3, cause, { onePeerClass: true })));
const mixed = [run(fanOut(256, 3, "loop")), run(fanOut(256, 3, "message"))];
print("Deliveries, beside eventemitter3. Bytes are for each delivery.", {
  "256 emitters of 12 types x 3 receivers, fired by a loop": mixed[0],
  "the same, fired by a message": mixed[1],
  "the same, but the peer by a plain call": run(fanOut(256, 3, "message or call")),
  "by a loop, the peer's emitters all of one class": oneClass[0],
  "by a message, the peer's emitters all of one class": oneClass[1],
  "one to one": run(fanOut(1, 1, "message")),
  "chain of 64": run(chain(64)),
});

const states = run(stateChange());
print("State changes, beside XState.", { toggle: states });

const carried = Object.fromEntries(Object.entries(scalars()).map(([name, race]) => [name, run(race)]));
print("Scalars, one to one, beside eventemitter3. V8 itself boxes the last, which has no target.", {
  ...carried,
  "double, computed by the sender": run(computedFraction()),
});

const growths: number[] = [];
for (const [shape, smallSize, largeSize] of values["skip-scale"] ? [] : SIZES) {
  const { measureScale } = await import("./scale.js");
  const steps = await measureScale(shape, smallSize, largeSize);
  const rows = steps.map(({ step, small, large, growth }) => [
    step,
    { [`ms at ${smallSize}`]: rounded(small, 1), [`ms at ${largeSize}`]: rounded(large, 1), growth: rounded(growth) },
  ]);
  console.log(`A ${shape}. Growth is that of the time for each component: 1 is linear.`);
  console.table(Object.fromEntries(rows));
  growths.push(...steps.map(({ growth }) => growth));
}

const ratio = Math.min(...mixed.map((result) => result.ratio));
const { "float, to be rounded": rounding, ...asSent } = carried;
const bytes = Math.max(...[...mixed, ...Object.values(asSent)].map((result) => result.bytes));
report(
  "256 emitters, times eventemitter3, the lower of two",
  ratio,
  `${TARGETS.fanOutRatio}`,
  ratio >= TARGETS.fanOutRatio,
);
report("A state change, times XState", states.ratio, `${TARGETS.stateRatio}`, states.ratio >= TARGETS.stateRatio);
report("Bytes for a scalar that travels as sent, at most", bytes, `under ${TARGET_BYTES}`, bytes < TARGET_BYTES);
report(
  "Bytes for a float that must be rounded",
  rounding.bytes,
  `under ${TARGET_BYTES}`,
  rounding.bytes < TARGET_BYTES,
);
if (growths.length > 0) {
  const growth = Math.max(...growths);
  report("Growth, at most", growth, `under ${TARGETS.growth}`, growth < TARGETS.growth);
}
