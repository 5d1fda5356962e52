import { t } from "guff";

/** The conditions at one end of a tube. */
export const Flow = t.struct("Flow", {
  liquid: t.string({ doc: "Empty where nothing flows" }),
  pressure: t.float({ min: 0, doc: "In bar" }),
  velocity: t.float({ min: 0, doc: "In metres a second" }),
});
export type Flow = typeof Flow.default;

export const DRY: Flow = Flow.default;

export function flows({ liquid, pressure }: Flow): boolean {
  return liquid !== "" && pressure > 0;
}
