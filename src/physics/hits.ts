/** Gathers the collisions of a step, and then tells each body of its own. */
import { Vector3 } from "three";
import type { Entity, Vec3, World } from "../world/public.js";
import { Layer } from "./jolt/scene.js";
import type { Link } from "./link.js";

/** In metres a second. Slower contacts are a body settling or rolling. */
const SOFTEST = 1;

interface Hit {
  readonly body: number;
  /** 0 for the level. */
  readonly other: number;
  readonly speed: number;
  readonly point: Vec3;
  readonly normal: Vec3;
}

const closing = new Vector3();

export class Hits {
  readonly #world: World;
  readonly #linkIn: (slot: number) => Link | undefined;
  readonly #hits: Hit[] = [];

  /** `linkIn` gives undefined for the level. Its links hold the speeds from before the step. */
  constructor(world: World, linkIn: (slot: number) => Link | undefined) {
    this.#world = world;
    this.#linkIn = linkIn;
  }

  readonly mayHit = (first: number, second: number): boolean => {
    return (this.#linkIn(first)?.topSpeed ?? 0) + (this.#linkIn(second)?.topSpeed ?? 0) >= SOFTEST;
  };

  readonly touched = (firstSlot: number, secondSlot: number, point: Vector3, normal: Vector3): void => {
    const first = this.#linkIn(firstSlot);
    const second = this.#linkIn(secondSlot);
    closing.set(0, 0, 0);
    first?.addVelocityAt(point, 1, closing);
    second?.addVelocityAt(point, -1, closing);
    const speed = closing.dot(normal);
    if (!(speed >= SOFTEST)) return;
    this.#note(second, first, speed, point, normal);
    this.#note(first, second, speed, point, normal.negate());
  };

  /** Jolt finds contacts in an order that depends on the past. Each pair's hardest is sent, oldest body first. */
  send(): void {
    const { manager } = this.#world;
    const hits = this.#hits.splice(0).sort((a, b) => a.body - b.body || a.other - b.other || hardestFirst(a, b));
    for (let index = 0; index < hits.length; index++) {
      const { body, other, speed, point, normal } = hits[index];
      if (index > 0 && body === hits[index - 1].body && other === hits[index - 1].other) continue;
      try {
        manager
          .get(body)
          ?.send("hit", { speed, other: (manager.get(other) as Entity | undefined) ?? null, point, normal });
      } catch (error) {
        // One handler's error keeps no other body from hearing.
        this.#hits.push(...hits.slice(index + 1).filter((each) => each.body !== body));
        this.send();
        throw error;
      }
    }
  }

  #note(body: Link | undefined, other: Link | undefined, speed: number, point: Vector3, normal: Vector3): void {
    if (!body || body.layer < Layer.body) return;
    this.#hits.push({
      body: body.entityId,
      other: other?.entityId ?? 0,
      speed,
      point: copyOf(point),
      normal: copyOf(normal),
    });
  }
}

/** Adding zero turns -0, which a save does not keep, into 0. */
function copyOf({ x, y, z }: Vector3): Vec3 {
  return { x: x + 0, y: y + 0, z: z + 0 };
}

function hardestFirst(a: Hit, b: Hit): number {
  return b.speed - a.speed || a.point.x - b.point.x || a.point.y - b.point.y || a.point.z - b.point.z;
}
