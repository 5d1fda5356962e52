import { hasInventory, type ItemStack } from "../stock/carrying.js";
import type { Entity } from "../world/world.js";
import { spellOut, type Words } from "./words.js";

export const PLACES = ["top-left", "top", "top-right", "bottom-left", "bottom", "bottom-right"] as const;

/** A corner or an edge of the screen. */
export type HudPlace = (typeof PLACES)[number];

/** One thing that a HUD shows. Its element has the class `guff-hud-NAME`. */
export interface HudItem {
  /** Read on every frame. Undefined and "" hide the item. */
  value(): string | number | undefined;
  label?: string;
  /** With it, a number has a bar. The item has the class `guff-low` up to a third of it. */
  max?: number | (() => number);
  /** Default: "top-left". */
  at?: HudPlace;
}

/** What a HUD shows of the stock parts that a player has. It goes by their fields, so it downloads none of them. */
export function playerItems(player: () => Entity | undefined, words: Words): Record<string, HudItem> {
  const field = <Value>(name: string): Value | undefined => player()?.data[name] as Value | undefined;
  const labelOf = (item: string): string => words.items[item] ?? spellOut(item);
  const weapons = (): readonly string[] => field<string[]>("weapons") ?? [];

  const listCarried = (): string => {
    const carrier = player();
    const stacks = carrier && hasInventory(carrier) ? field<ItemStack[]>("items")! : [];
    const listed = stacks.filter(({ name }) => !weapons().includes(name));
    return listed.map(({ name, count }) => (count === 1 ? labelOf(name) : `${labelOf(name)} ${count}`)).join(" · ");
  };
  return {
    health: {
      at: "bottom-left",
      label: words.health,
      value: () => field<number>("health"),
      max: () => Number(player()?.config.health ?? 100),
    },
    armor: { at: "bottom-left", label: words.armor, value: () => Math.ceil(field<number>("armor") ?? 0) || undefined },
    weapon: { at: "bottom-right", value: () => (weapons().length > 1 ? labelOf(field<string>("weapon")!) : undefined) },
    inventory: { at: "top-right", value: listCarried },
  };
}
