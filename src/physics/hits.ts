/** Gathers the collisions of a step, and then tells each body of its own. */
import { Vector3 } from "three";
import type { Entity, Vec3, World } from "../world/public.js";
import { Layer } from "./jolt/scene.js";
import type { Link } from "./saved-state.js";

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

const [one, two] = [new Vector3(), new Vector3()];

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
    return topSpeedOf(this.#linkIn(first)) + topSpeedOf(this.#linkIn(second)) >= SOFTEST;
  };

  readonly touched = (firstSlot: number, secondSlot: number, point: Vector3, normal: Vector3): void => {
    const [first, second] = [this.#linkIn(firstSlot), this.#linkIn(secondSlot)];
    const speed = velocityAt(first, point, one)
      .sub(velocityAt(second, point, two))
      .dot(normal);
    if (!(speed >= SOFTEST)) return;
    this.#note(second, first, speed, point, normal);
    this.#note(first, second, speed, point, normal.negate());
  };

  /** Jolt finds contacts in an order that depends on the past. Each pair's hardest is sent, oldest body first. */
  send(): void {
    const { manager } = this.#world;
    const hits = this.#hits.splice(0).sort((a, b) => a.body - b.body || a.other - b.other || hardestFirst(a, b));
    for (const [index, { body, other, ...hit }] of hits.entries()) {
      if (body === hits[index - 1]?.body && other === hits[index - 1].other) continue;
      try {
        manager.get(body)?.send("hit", { ...hit, other: (manager.get(other) as Entity | undefined) ?? null });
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
    const places = { point: point.clone().addScalar(0), normal: normal.clone().addScalar(0) };
    this.#hits.push({ body: body.entityId, other: other?.entityId ?? 0, speed, ...places });
  }
}

function hardestFirst(a: Hit, b: Hit): number {
  return b.speed - a.speed || a.point.x - b.point.x || a.point.y - b.point.y || a.point.z - b.point.z;
}

function topSpeedOf(link: Link | undefined): number {
  return link ? link.velocity.length() + (link.spin.length() * link.bounds.min.distanceTo(link.bounds.max)) / 2 : 0;
}

function velocityAt(link: Link | undefined, point: Vector3, target: Vector3): Vector3 {
  return link ? link.bounds.getCenter(target).sub(point).cross(link.spin).add(link.velocity) : target.set(0, 0, 0);
}
