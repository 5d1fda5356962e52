import { Box3 } from "three";
import { type Entity, t, type World } from "../world/public.js";

/** The config key that says whom a door, a lift, a button or a trigger answers. */
export const notices = t.vector(t.string(), {
  default: ["players"],
  doc: 'Whom it answers: "players", "walkers", "anything", or classnames and names',
});

export function isLivingPlayer(entity: Entity): boolean {
  return entity.isPlayer && entity.state !== "dead";
}

/** Whether an entity is alive, has a box, and is among those that a `notices` key lists. */
export function isNoticed(entity: Entity, kinds: readonly string[]): boolean {
  return entity.state !== "dead" && kinds.some((kind) => isOfKind(entity, kind.toLowerCase()));
}

function isOfKind(entity: Entity, kind: string): boolean {
  if (kind === "players") return entity.isPlayer;
  if (!entity.box) return false;
  if (kind === "anything") return entity.solid;
  if (kind === "walkers") return entity.isPlayer || entity.onGround || entity.swimming || entity.climbing;
  return kind === entity.type.toLowerCase() || kind === entity.name.toLowerCase();
}

/** Those whose bodies meet a box, and that a `notices` key lists. */
export function noticedIn(world: World, box: Box3, kinds: readonly string[]): Entity[] {
  const bounds = new Box3();
  const candidates = kinds.every((kind) => kind === "players") ? world.players : world.within(box);
  return candidates.filter((entity) => entity.bounds(bounds).intersectsBox(box) && isNoticed(entity, kinds));
}
