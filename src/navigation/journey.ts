/** All that a walker remembers of its way. It is plain data in the entity, so saves, hashes and replays cover it. */
import { t, type ValueOf } from "../world/public.js";

export const JOURNEY = t.struct(
  "navigation journey",
  {
    order: t.enum(["none", "goTo", "follow", "patrol"], { doc: "What it was last told to do, until that is done" }),
    goal: t.vec3({ doc: "Where it was told to go" }),
    target: t.ref({ doc: "Whom it follows, or the corner that it patrols to" }),
    outcome: t.enum(["none", "arrived", "no-mesh", "off-mesh", "no-goal", "no-route", "blocked"], {
      doc: "That it has arrived, or why it is stuck",
    }),
    // Text, because a world looks through every list in every tick, and these change seldom.
    route: t.string({ doc: "The mesh's stamp, the tick to be done by, the end, and the exits on the way" }),
    avoided: t.string({ doc: "The exits at which it has failed" }),
    polygon: t.integer({ default: -1 }),
    next: t.integer({ doc: "How many exits of the route it has passed" }),
    stage: t.enum(["walking", "riding", "run-up", "under-way", "thrown"]),
    /** With -1 the route is good. */
    planAt: t.integer({ doc: "The tick from which it wants a new route" }),
    anchor: t.vec3({ doc: "Where it last made headway" }),
    anchoredAt: t.integer(),
    queuedAt: t.integer({ default: -1000, doc: "The tick at which another walker was last in its way" }),
    priority: t.integer({ doc: "Its rank in a crowd, which it has from an older walker behind it" }),
    priorityUntil: t.integer(),
    setbacks: t.integer({ doc: "How often it has failed since it last got nearer" }),
    leastCost: t.double({ doc: "That of the shortest route so far; 0 before the first" }),
  },
  { visibility: "server" },
);

type Mutable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

export type Journey = Mutable<ValueOf<typeof JOURNEY>>;

/** Gives an order. The present route stays until there is a new one, so a link is always crossed to its end. */
export function giveOrder(journey: Journey, order: Journey["order"], tick: number): void {
  // An order that is given in every tick must not hide that the walker gets nowhere.
  if (order !== journey.order) {
    journey.setbacks = 0;
    journey.avoided = "";
    if (journey.stage === "walking") [journey.route, journey.anchoredAt] = ["", tick];
  }
  journey.order = order;
  journey.outcome = "none";
  journey.leastCost = order === "goTo" && journey.setbacks > 0 ? journey.leastCost : 0;
  if (journey.planAt < 0 || journey.planAt > tick) journey.planAt = tick;
}
