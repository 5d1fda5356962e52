/** Keeps Jolt's constraints as a world's joint entities say. */
import type { EntityOf, Warning, World } from "../world/public.js";
import { canHold, Joint } from "./joint-fields.js";
import type { JointPlan } from "./jolt/constraints.js";
import { Layer, MOST_SLOTS, type Scene, slotOf } from "./jolt/scene.js";
import type { Link } from "./link.js";

export class JointLinks {
  readonly #world: World;
  readonly #warn: (warning: Warning) => void;
  /** By the id of a joint, oldest first. */
  #plans = new Map<number, JointPlan>();
  /** The pairs of slots that a joint keeps from colliding. */
  #apart = new Set<number>();

  constructor(world: World, warn: (warning: Warning) => void) {
    this.#world = world;
    this.#warn = warn;
    // A map's faults are told as it loads, which is before its joints start.
    if (world.ticks === 0) for (const joint of world.all(Joint)) if (!canHold(joint)) this.#warnOf(joint);
  }

  get plans(): JointPlan[] {
    return [...this.#plans.values()];
  }

  readonly mayCollide = (one: number, other: number): boolean => !this.#apart.has(pairOf(one, other));

  capture(): [number, JointPlan][] {
    return [...this.#plans];
  }

  restore(plans: Iterable<readonly [number, JointPlan]>): void {
    this.#plans = new Map(plans);
    // A body still bumps into the level that it is hinged to, and into the other end of its rope.
    const rigid = this.plans.filter(({ kind, ends }) => kind !== "rope" && ends[1].id !== 0);
    this.#apart = new Set(rigid.map(({ ends }) => pairOf(slotOf(ends[0].id), slotOf(ends[1].id))));
  }

  update(scene: Scene, links: ReadonlyMap<number, Link>): void {
    const old = this.#plans;
    const plans = new Map<number, JointPlan>();
    for (const joint of this.#world.all(Joint)) {
      if (joint.data.isFaulty) this.#warnOf(joint);
      const plan = this.#planOf(joint, links);
      if (plan) plans.set(joint.id, plan);
    }
    const gained = [...plans].filter(([id, plan]) => old.get(id) !== plan);
    const lost = [...old].filter(([id, plan]) => plans.get(id) !== plan);
    if (gained.length + lost.length === 0) return;
    this.restore(plans);
    scene.setJoints(this.plans);

    const held = new Set([...gained, ...lost].flatMap(([, { ends }]) => ends.map(({ id }) => id)));
    for (const { id, layer } of links.values()) {
      if (!held.has(id) || layer < Layer.body) continue;
      scene.forgetContacts(slotOf(id));
      scene.wake(slotOf(id));
    }
  }

  #warnOf({ type, name, id }: EntityOf<typeof Joint>): void {
    const advice = 'Its "body" must be a rigid body, and its "other" another body, a solid entity or nothing.';
    this.#warn({ code: "bad-joint", message: `${type} ${name ? `"${name}"` : `#${id}`} holds nothing. ${advice}` });
  }

  /** Gives the plan that it has, if that is still between the same bodies. */
  #planOf(joint: EntityOf<typeof Joint>, links: ReadonlyMap<number, Link>): JointPlan | undefined {
    const { config, data } = joint;
    const { body, other } = config;
    if (!data.holds || !body || (!other && !data.toLevel)) return undefined;
    const [id, otherId] = [links.get(body.id)?.id, other ? links.get(other.id)?.id : 0];
    if (id === undefined || otherId === undefined || id === otherId) return undefined;
    const last = this.#plans.get(joint.id);
    if (last?.ends[0].id === id && last.ends[1].id === otherId) return last;
    const { kind, min, max, friction, bodyEnd, otherEnd } = data;
    // Through JSON, as a saved one comes.
    const ends = JSON.parse(
      JSON.stringify([
        { id, ...bodyEnd },
        { id: otherId, ...otherEnd },
      ]),
    );
    return { kind, ends, min: min + 0, max: max + 0, friction };
  }
}

function pairOf(one: number, other: number): number {
  return Math.min(one, other) * MOST_SLOTS + Math.max(one, other);
}
