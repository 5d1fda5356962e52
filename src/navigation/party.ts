/** Moves all of a world's travellers through one tick: routes for some, then each one's wish, then the crowd. */
import type { Vec3, World } from "../world/public.js";
import { keepApart } from "./crowd.js";
import type { Spot } from "./mesh.js";
import type { Locate, Traveller } from "./traveller.js";

/** No search begins in a tick once this many polygons have been opened. Each search counts for a few more. */
const POLYGONS_A_TICK = 1200;
const POLYGONS_A_SEARCH = 40;

/** Afterwards, each traveller's `steer` gives its controls. They come oldest first. */
export function guide(world: World, travellers: readonly Traveller[]): void {
  for (const traveller of travellers) traveller.news = undefined;
  findRoutes(travellers);
  for (const traveller of travellers) traveller.decide();
  keepApart(world, travellers);
}

/** Those with no route go first, then those who have waited longest. */
function findRoutes(travellers: readonly Traveller[]): void {
  const waiting = travellers.filter(({ wantsRoute }) => wantsRoute);
  if (waiting.length === 0) return;
  const dueAt = ({ journey }: Traveller): number => journey.planAt - (journey.route === "" ? 30 : 0);
  waiting.sort((a, b) => dueAt(a) - dueAt(b));

  const known: { traveller: Traveller; goal: Vec3; spot: Spot | undefined }[] = [];
  const locate: Locate = (traveller, goal) => {
    const { navigator, habits } = traveller;
    const same = known.find(
      (each) =>
        each.goal === goal &&
        each.traveller.navigator === navigator &&
        each.traveller.habits.crouches === habits.crouches,
    );
    if (same) return same.spot;
    known.push({ traveller, goal, spot: navigator.locate(goal, habits) });
    return known.at(-1)!.spot;
  };
  let left = POLYGONS_A_TICK;
  for (const traveller of waiting) {
    const { search } = traveller.navigator;
    const before = search.opened;
    traveller.findRoute(locate);
    left -= search.opened - before + POLYGONS_A_SEARCH;
    if (left <= 0) return;
  }
}
