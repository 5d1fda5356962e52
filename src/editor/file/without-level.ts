import { type ComponentManager, GRAPH } from "../../components/manager.js";
import { Handle } from "../../components/runtime/handle.js";
import { GuffError } from "../../core/errors.js";
import type { Place } from "../../world/world.js";

// A record, so that the compiler notices a member that is missing.
const PLACE: Readonly<Record<Exclude<keyof Place, "isA">, true>> = {
  world: true,
  name: true,
  position: true,
  velocity: true,
  yaw: true,
  pitch: true,
  roll: true,
  quaternion: true,
  shape: true,
  brushModel: true,
  solid: true,
  visible: true,
  noclip: true,
  onGround: true,
  swimming: true,
  crouching: true,
  climbing: true,
  groundFlags: true,
  landingSpeed: true,
  movement: true,
  input: true,
  isPlayer: true,
  box: true,
  forward: true,
  bounds: true,
  eye: true,
  teleport: true,
  face: true,
};

/** Lets a manager's entities run until one reaches for its place, and then says why it has none. */
export function runWithoutLevel(manager: ComponentManager): void {
  manager[GRAPH].owner = {
    createSelf(cell, host, data) {
      const self = new Handle(cell, host, data);
      return cell.blueprint.traits ? withoutPlace(self) : self;
    },
    starting() {},
    cloned() {},
    removed() {},
  };
}

function withoutPlace(self: Handle): Handle {
  for (const member of Object.keys(PLACE)) {
    const refuse = (): never => {
      const advice = "To run it, place it in a map and press F2 in the game.";
      throw new GuffError("no-level", `${self.type} uses self.${member}, but a graph file has no level. ${advice}`);
    };
    Object.defineProperty(self, member, { get: refuse, set: refuse });
  }
  return self;
}
