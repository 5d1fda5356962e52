import { checkNumber, defineEntity, type Entity, t } from "../../world/public.js";
import { countOf, type ItemStack, roomFor, STACK_TYPE_NAME } from "../carrying.js";
import { checkPart, redeclare } from "./options.js";

const Stack = t.struct(STACK_TYPE_NAME, { name: t.string(), count: t.integer({ default: 1, min: 0 }) });

const config = {
  items: t.vector(Stack, { doc: "What it starts with" }),
  limits: t.vector(Stack, { doc: "The most that it can carry of some items" }),
};

/** Counts of named items, such as keys, weapons and ammunition. Stock pickups fill it, and locked doors look in it. */
export const Inventory = defineEntity({
  name: "inventory",
  config,
  data: { items: t.vector(Stack, { visibility: "owner", doc: "What it carries, in the order found" }) },
  carry: ["items"],
  inputs: { give: Stack, take: Stack },
  start(self) {
    self.data.items = self.config.items.filter(({ count }) => count > 0);
  },
  on: {
    give: (self, { name, count }) => changeCount(self, name, Math.min(count, roomFor(self, name))),
    take: (self, { name, count }) => changeCount(self, name, -count),
  },
});

/** Changes an inventory at once, which a client can also do ahead of the server. What runs out leaves the list. */
export function changeCount(carrier: Entity, name: string, change: number): void {
  if (change === 0) return;
  const items = carrier.data.items as readonly ItemStack[];
  const stack = { name, count: countOf(carrier, name) + change };
  const index = items.findIndex((each) => each.name === name);
  carrier.data.items = (index < 0 ? [...items, stack] : items.with(index, stack)).filter(({ count }) => count > 0);
}

/** For `inventory`. */
export interface InventoryOptions {
  /** What it starts with: `{ shells: 10 }`. */
  readonly items?: Readonly<Record<string, number>>;
  /** The most that it can carry of some items. Others have no limit. */
  readonly limits?: Readonly<Record<string, number>>;
}

/** `Inventory` with items to start with and limits, for a `with`. */
export function inventory(options: InventoryOptions = {}): typeof Inventory {
  checkPart(options, { items: "object", limits: "object" }, "inventory");
  const defaults = redeclare(config, { items: stacksOf(options.items), limits: stacksOf(options.limits) });
  return defineEntity({ name: "inventory defaults", with: [Inventory], config: defaults });
}

function stacksOf(counts: InventoryOptions["items"]): readonly ItemStack[] | undefined {
  if (!counts) return undefined;
  const stacks = Object.entries(counts).map(([name, count]) => {
    return { name, count: checkNumber(count, `An inventory's count of ${name}`, { min: 0, whole: true }) };
  });
  return t.vector(Stack, { default: stacks }).default;
}
