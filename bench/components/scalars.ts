import { EventEmitter } from "eventemitter3";
import { type Component, ComponentManager, defineComponent, t } from "guff/components";
import type { Race } from "./races.js";

const CALLS = 256;

/** Guff's handler and the peer's listener both call it. */
type Add = (data: Record<string, number>, value: never) => void;

interface Scalar {
  type: ReturnType<(typeof t)["integer" | "boolean" | "string" | "float" | "double"]>;
  /** Where the receiver adds up. Each has its own name, so that V8 gives each its own representation. */
  field: string;
  add: Add;
  value: (call: number) => unknown;
}

/** Takes turns among values that exist already. The null stops V8 from unboxing the list and boxing each read. */
function among(first: unknown, second: unknown): Scalar["value"] {
  const values = [first, second, null];
  return (call) => values[call & 1];
}

/** An emitter wired to one receiver. Counts deliveries to the receiver. */
function race({ type, field, add, value }: Scalar): Race {
  const manager = new ComponentManager();
  const emitter: Component = manager.create(
    defineComponent({
      name: "Emitter",
      inputs: { fire: type },
      outputs: { value: type },
      on: { fire: (self, sent) => self.out.value(sent) },
    }),
  );
  const receiver: Component = manager.create(
    defineComponent({
      name: "Receiver",
      data: { [field]: t.double() },
      inputs: { take: type },
      on: { take: (self, sent) => add(self.data, sent as never) },
    }),
  );
  manager.connect(emitter, "value", receiver, "take");

  // A class of its own: a literal would share its shape with the definition's `data`, and so box each sum.
  const data = Object.assign(new (class {})(), { [field]: 0 });
  const events = new EventEmitter().on("value", (sent) => add(data, sent as never));
  events.on("fire", (sent) => events.emit("value", sent));
  return {
    guff() {
      for (let call = 0; call < CALLS; call++) emitter.send("fire", value(call));
      return CALLS;
    },
    peer() {
      for (let call = 0; call < CALLS; call++) events.emit("fire", value(call));
      return CALLS;
    },
  };
}

/** Messages whose values cost the sender nothing, so that any allocation is the carrier's. */
export function scalars(): Record<string, Race> {
  const text: Add = (data, sent: string) => void (data.letters += sent.length);
  return {
    integer: race({
      type: t.integer(),
      field: "count",
      add: (data, sent) => void (data.count += sent),
      value: among(1, 2),
    }),
    boolean: race({
      type: t.boolean(),
      field: "yes",
      add: (data, sent) => void (data.yes += sent ? 1 : 0),
      value: among(true, false),
    }),
    string: race({ type: t.string(), field: "letters", add: text, value: among("water", "oil") }),
    "float, exact in 32 bits": race({
      type: t.float(),
      field: "exact",
      add: (data, sent) => void (data.exact += sent),
      value: among(0.25, 1.5),
    }),
    "float, to be rounded": race({
      type: t.float(),
      field: "rounded",
      add: (data, sent) => void (data.rounded += sent),
      value: among(0.1, 2.7),
    }),
    double: race({
      type: t.double(),
      field: "sum",
      add: (data, sent) => void (data.sum += sent),
      value: among(0.1, 2.7),
    }),
  };
}

/** V8 boxes a fraction that was just computed when it is passed to any function that is not inlined. */
export function computedFraction(): Race {
  return race({
    type: t.double(),
    field: "fresh",
    add: (data, sent) => void (data.fresh += sent),
    value: (call) => call + 0.1,
  });
}
