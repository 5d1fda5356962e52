// Hazards hurt whatever has a `damage` input. A map cannot know that input's type, so each amount is made to fit it.
import type { Entity, PropertyType } from "../world/public.js";

/** Maps give a mover's damage for each of Quake's frames, which come this often. */
const BLOWS_PER_SECOND = 20;
/** A product that should be whole may fall short by rounding. */
const ROUNDING = 1e-9;

/** Deals one blow. */
export function hurt(victim: Entity, amount: number, by: Entity | null): void {
  const type = damageTypeOf(victim);
  if (!type) return;
  victim.world.activator = by;
  victim.send("damage", fit(type, amount));
}

/** Hurts someone whom a mover goes on pressing, equally at any tick rate. */
export function squeeze(mover: Entity, victim: Entity, damage: number, step: number): void {
  const type = damageTypeOf(victim);
  if (!type || !(damage > 0)) return;
  const each = damage * BLOWS_PER_SECOND * step;
  const { ticks } = mover.world;
  // Whole points come in the ticks in which the fractions have added up to them.
  const whole = Math.floor(each * ticks + ROUNDING) - Math.floor(each * (ticks - 1) + ROUNDING);
  const amount = amountTypeOf(type).kind === "integer" ? whole : each;
  if (amount > 0) hurt(victim, amount, mover);
}

function damageTypeOf(victim: Entity): PropertyType | undefined {
  if (victim.removed) return undefined;
  return victim.inputType("damage");
}

/** The amount, as near as a type can hold it. A type with no number in it gets its default. */
function fit(type: PropertyType, amount: number): unknown {
  const field = amountFieldOf(type);
  if (field !== undefined) return { ...(type.default as object), [field]: fit(type.fields![field], amount) };
  if (type.kind === "boolean") return true;
  if (!isNumber(type)) return type.default;
  const { min = -Infinity, max = Infinity } = type;
  if (type.kind !== "integer") return Math.min(Math.max(amount, min), max);
  const whole = Math.round(amount) || Math.sign(amount);
  return Math.min(Math.max(whole, Math.ceil(min)), Math.floor(max));
}

function amountTypeOf(type: PropertyType): PropertyType {
  const field = amountFieldOf(type);
  return field === undefined ? type : type.fields![field];
}

/** A struct's number named "amount", or else its first. */
function amountFieldOf({ fields = {} }: PropertyType): string | undefined {
  const numbers = Object.keys(fields).filter((name) => isNumber(fields[name]));
  return numbers.includes("amount") ? "amount" : numbers[0];
}

function isNumber({ kind }: PropertyType): boolean {
  return kind === "integer" || kind === "float" || kind === "double";
}
