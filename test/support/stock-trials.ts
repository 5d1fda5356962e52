import { Box3, Vector3 } from "three";
import { Contents } from "../../src/level/flags.js";
import type { Entity } from "../../src/world/world.js";

// Each trial puts the player where the entity should notice them, and gives what went wrong, or "".

const BLOCKING = Contents.solid | Contents.playerClip;
const PLAYER = new Box3(new Vector3(-15, -24, -15).divideScalar(32), new Vector3(15, 32, 15).divideScalar(32));

export function tryTeleporter(teleporter: Entity): string {
  const { world } = teleporter;
  const target = teleporter.config.target as Entity | null;
  if (!target) return "no target";
  const exits = world.named(target.name);
  const start = placesIn(teleporter.bounds(), teleporter).find((place) => touches(teleporter, place));
  if (!start) return "no room for a player";
  place(world.player, start);
  world.tick();
  if (!exits.some(({ position }) => position.distanceTo(world.player.position) < 0.5)) return "not delivered";
  world.tick();
  return fits(teleporter, world.player.position, 0.8) ? "" : "delivered into a wall";
}

/** The player's body must pass within half a metre of the target, without steering. */
export function tryJumpPad(pad: Entity): string {
  const { world } = pad;
  const target = pad.config.target as Entity | null;
  if (!target) return "no target";
  // Some pads lie under a door that serves as a lift (kaos), or throw through a door.
  const flight = pad.bounds().expandByPoint(target.position).expandByScalar(0.5);
  for (const door of world.within(flight).filter(({ type }) => type === "func_door")) {
    door.send("open");
    opens(door, 1);
  }
  const start = placesIn(pad.bounds(), pad).find((place) => touches(pad, place));
  if (!start) return "no room for a player";
  place(world.player, start);
  const { position, velocity } = world.player;
  let nearest = Infinity;
  let cause = "";
  for (let tick = 0; tick < 300 && nearest > 0.5; tick++) {
    const [from, expected] = [position.clone(), velocity.clone().setY(velocity.y - 25 / 60)];
    world.tick();
    const near = world
      .within(world.player.bounds().expandByScalar(0.1))
      .filter(({ type }) => /^(trigger|func)_/.test(type));
    if (!cause && tick > 0 && expected.distanceTo(velocity) > 0.1 && !near.includes(pad)) {
      const obstacle = near[0]?.type ?? (world.player.swimming ? "water" : "a wall");
      cause = position.distanceTo(from) > 3 ? "a teleporter" : obstacle;
    }
    nearest = Math.min(nearest, world.player.bounds().distanceToPoint(target.position));
  }
  return nearest <= 0.5 ? "" : `missed by ${nearest.toFixed(1)} m, after meeting ${cause}`;
}

export function tryDoor(door: Entity): string {
  const { world } = door;
  const { team } = door.config;
  const doors = world.all("func_door").filter((other) => other === door || (team && other.config.team === team));
  world.tick();
  const causes = door.data.automatic ? [door] : doors.flatMap(causesOf);
  if (causes.length === 0) return "nothing sets it off";
  for (const cause of causes) {
    if (Number(cause.config.health) > 0) {
      world.damage(cause, 100, world.player);
      if (opens(door, 600)) return "";
      continue;
    }
    for (const start of placesIn(cause.bounds().expandByScalar(cause.solid ? 0.5 : 0), cause).slice(0, 12)) {
      place(world.player, start);
      const middle = cause.bounds().getCenter(new Vector3());
      for (let tick = 0; tick < 30 && door.is("closed"); tick++) {
        world.player.face(middle);
        world.tick({ moveY: tick > 1 ? 0.5 : 0 });
      }
      if (opens(door, 600)) return "";
    }
  }
  return `stays ${door.state}`;
}

function opens(door: Entity, ticks: number): boolean {
  for (let tick = 0; tick < (door.is("closed") ? ticks : 3600) && !door.is("open"); tick++) door.world.tick();
  return door.is("open");
}

/** The buttons, triggers and shootable doors whose wires lead to an entity. */
function causesOf(entity: Entity): Entity[] {
  const sources = entity.world.manager.connections.filter(({ to }) => to === entity).map(({ from }) => from as Entity);
  const own = Number(entity.config.health) > 0 ? [entity] : [];
  return [
    ...own,
    ...sources.flatMap((from) =>
      /^(func_button|trigger_multiple|trigger_once|item_key\d)$/.test(from.type) ? [from] : causesOf(from),
    ),
  ];
}

function place(player: Entity, position: Vector3): void {
  for (let tick = 0; tick < 600 && player.is("dead"); tick++) player.world.tick({ pressed: ["jump"] });
  player.data.health = 100;
  player.teleport(position);
}

/** Places where a player fits and reaches into a box, nearest its middle first. */
function placesIn(box: Box3, near: Entity): Vector3[] {
  const middle = box.getCenter(new Vector3());
  const reach = box
    .getSize(new Vector3())
    .multiplyScalar(0.5)
    .add(new Vector3(0.45, 0.74, 0.45));
  const steps = [0, 0.15, -0.15, 0.3, -0.3, 0.5, -0.5, 0.75, -0.75, 1, -1];
  return steps
    .flatMap((x) => steps.flatMap((y) => steps.map((z) => new Vector3(x, y, z).multiply(reach))))
    .sort((a, b) => a.lengthSq() - b.lengthSq())
    .map((offset) => offset.add(middle))
    .filter((position) => near.world.level.clusterAt(position) >= 0 && fits(near, position));
}

function fits({ world }: Entity, position: Vector3, scale = 1): boolean {
  const box = new Box3(PLAYER.min.clone().multiplyScalar(scale), PLAYER.max.clone().multiplyScalar(scale));
  return !world.traceBox(position, position, box, { mask: BLOCKING, ignore: world.player }).startSolid;
}

/** Whether a player there is in the trigger's own brushes, and not only in their box. */
function touches(trigger: Entity, position: Vector3): boolean {
  const { level } = trigger.world;
  const bounds = trigger.bounds();
  const local = position.clone().sub(trigger.position);
  return level.bsp.models.some((_, index) => {
    const model = level.model(index);
    const isIt = index > 0 && model.bounds.clone().translate(trigger.position).equals(bounds);
    return isIt && model.traceBox(local, local, PLAYER, -1).startSolid;
  });
}
