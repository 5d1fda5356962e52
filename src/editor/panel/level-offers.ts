// The composites of a project's other levels, for the palette.
import { ComponentManager, GRAPH } from "../../components/manager.js";
import { captureIdleGraph } from "../../persistence/capture.js";
import type { LiveWorld } from "../../world/live-world.js";
import { defineComposites, typesNamedIn } from "../../world/wiring/level-parts.js";
import { loadWiring } from "../../world/wiring/read-wiring.js";
import { besideMap, type Wiring } from "../../world/wiring/wiring.js";
import { writeClipping } from "../model/clipping.js";
import type { Offer } from "../model/host.js";

const WIRING = /\.wiring\.json$/;

/** By name. Of two levels' composites with one name, the first is offered. Files that cannot be read offer nothing. */
export async function findOffers(world: LiveWorld): Promise<Map<string, Offer>> {
  const { files, level } = world.prepared;
  const paths = files.list().filter((path) => WIRING.test(path) && path !== besideMap(level.path, "wiring"));
  const levels = paths.map((path) => path.replace(WIRING, ""));
  const wirings = await Promise.all(levels.map((name) => loadWiring(files, `${name}.map`, []).catch(() => undefined)));
  const offers = wirings.flatMap((wiring, index) => (wiring?.composites ? offersOf(world, wiring, levels[index]) : []));
  return new Map(offers.toReversed().map((offer) => [offer.entry.name, offer]));
}

function offersOf({ manager, prepared }: LiveWorld, { composites = [] }: Wiring, from: string): Offer[] {
  const { definitions } = manager[GRAPH].registry;
  const extras = Object.keys(prepared.parts.builtIns.extras).flatMap((name) => definitions.get(name) ?? []);
  const known = [...new Set([...(prepared.parts.ofGame ?? prepared.parts).definitions, ...extras])];
  const defined = defineComposites(known, composites, () => {});
  const aside = new ComponentManager();
  for (const definition of [...known, ...defined]) aside.register(definition);
  const graph = captureIdleGraph(aside);

  const descriptions = aside.describe().filter(({ name }) => defined.some((each) => each.name === name));
  return descriptions.map((description) => {
    const needed = new Set([description.name]);
    const neededComposites = () => graph.composites.filter(({ name }) => needed.has(name));
    for (const _ of needed) for (const type of typesNamedIn({ composites: neededComposites() })) needed.add(type);
    const use = { id: 1, type: description.name, version: 1, config: {}, data: {}, outputs: {} };
    const copied = { ...graph, composites: neededComposites(), components: [use] };
    const clipping = writeClipping({ graph: copied, positions: { 1: { x: 0, y: 0 } }, session: "" });
    return { entry: { ...description, from }, clipping };
  });
}
