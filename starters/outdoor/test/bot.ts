import { type Entity, Vector3 } from "guff";
import type { BotOrders } from "guff/navigation";
import { Crate } from "../src/entities.js";

const middleOf = (entity: Entity) => entity.bounds().getCenter(new Vector3());
const gapOnGround = (a: Vector3, b: Vector3) => a.clone().sub(b).setY(0).length();

/** What a player who knows the game would do now: talk, find the sparks, and light the lamp. */
export function decide(player: Entity): BotOrders {
  const { world } = player;
  const keeper = world.find("keeper")!;
  if (keeper.state === "waving") return use(player, keeper);

  const spark = world.find("jetty") ?? world.find("hill") ?? world.find("shrine");
  if (!spark) return use(player, world.all("brazier")[0]);
  return (spark.name === "shrine" && loadScale(player)) || { goTo: spark.position };
}

/** Gives nothing once all crates are on the scale. */
function loadScale(player: Entity): BotOrders | undefined {
  const scale = middleOf(player.world.find("scale")!);
  const crates = player.world.all(Crate);
  const held = crates.find((crate) => crate.data.heldBy);
  const high = crates.find((crate) => crate !== held && crate.position.y > scale.y + 4);

  if (held && high) {
    const stand = high.position
      .clone()
      .setY(scale.y)
      .add(new Vector3(0, 0, 3.5));
    // A little above it, as the throw falls on the way.
    const lookAt = high.position.clone().add(new Vector3(0, 0.4, 0));
    if (gapOnGround(player.position, stand) > 1) return { goTo: stand, lookAt };
    const isSteady = held.velocity.length() < 0.1;
    return { lookAt, hold: isSteady ? tap(player, "fire") : [] };
  }
  if (held) {
    const isOver = gapOnGround(held.position, scale) < 0.9;
    const lookAt = scale.clone().setY(player.eye().y);
    return isOver ? { hold: held.velocity.length() < 0.5 ? tap(player, "use") : [], lookAt } : { goTo: scale, lookAt };
  }
  const loose = crates.find((crate) => crate !== high && gapOnGround(crate.position, scale) > 1.5);
  if (!loose) return undefined;
  return loose.velocity.length() > 0.5 ? {} : use(player, loose);
}

/** Walks up to something, and uses it. */
function use(player: Entity, thing: Entity): BotOrders {
  const lookAt = middleOf(thing);
  if (player.world.usable(player) === thing) return { lookAt, hold: tap(player, "use") };
  const goTo = player.position.clone().sub(lookAt).setY(0).setLength(1.4).add(lookAt);
  return { goTo, lookAt };
}

/** A press takes a release. */
function tap(player: Entity, action: string): string[] {
  return player.world.ticks % 10 === 0 ? [action] : [];
}
