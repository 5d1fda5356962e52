import { strictEqual } from "node:assert";
import { ComponentManager } from "guff/components";
import { cbor, json, load, save, sqlite, xml } from "guff/persistence";
import { Relay } from "./races.js";

export type Shape = "chain" | "hub";
type Times = Record<string, number>;

/** Milliseconds for each step in the life of one graph. A chain has `size` components; a hub has `size` wires. */
async function live(shape: Shape, size: number): Promise<Times> {
  const times: Times = {};
  async function timed<Result>(step: string, run: () => Result | Promise<Result>): Promise<Result> {
    globalThis.gc?.();
    const start = performance.now();
    const result = await run();
    times[step] = performance.now() - start;
    return result;
  }

  const manager = new ComponentManager();
  const relays = await timed("build", () => {
    const made = Array.from({ length: shape === "chain" ? size : size + 1 }, () => manager.create(Relay));
    for (let at = 1; at < made.length; at++)
      manager.connect(made[shape === "chain" ? at - 1 : 0], "amount", made[at], "take");
    return made;
  });
  await timed("deliver", () => relays[0].send("take", 1));

  for (const [name, format] of Object.entries({ json, xml, cbor, sqlite })) {
    const bytes = await timed(`save ${name}`, () => save(manager, format));
    const loaded = new ComponentManager();
    loaded.register(Relay);
    await timed(`load ${name}`, () => load(loaded, bytes));
    loaded.get(relays[0].id)?.send("take", 1);
    strictEqual(loaded.get(relays[relays.length - 1].id)?.data.total, 2);
  }
  return times;
}

/** Times a small graph and a large one. `growth` is the large one's time for each component over the small one's. */
export async function measureScale(shape: Shape, smallSize: number, largeSize: number) {
  // A first run loads the formats' libraries, and warms the code up.
  await live(shape, smallSize);
  const small = await live(shape, smallSize);
  const large = await live(shape, largeSize);
  return Object.keys(small).map((step) => ({
    step,
    small: small[step],
    large: large[step],
    growth: large[step] / largeSize / (small[step] / smallSize),
  }));
}
