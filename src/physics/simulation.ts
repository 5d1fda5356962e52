/**
 * Keeps one world's entities and its Jolt scene in step.
 *
 * The entities are the truth. Each step finds what the game has changed since the last one (spawns, removals, places,
 * velocities, config), tells Jolt, lets it advance, and writes the outcome back. Jolt changes at no other time, so a save
 * between any two ticks holds all that the next step depends on.
 */
import { Box3, Quaternion, Sphere, Vector3 } from "three";
import { type Entity, isEntity, type Warning, type World } from "../world/public.js";
import { type Body, FASTEST } from "./body-fields.js";
import { Hits } from "./hits.js";
import { JointLinks } from "./joint-links.js";
import { countWorld, enter, leave, type Tenant } from "./jolt/heaps.js";
import { type BodyPlan, idOf, KINEMATIC, Layer, MOST_SLOTS, Scene, slotOf } from "./jolt/scene.js";
import { Link } from "./link.js";
import { floatInLiquid, isNearPool, poolsOf } from "./liquids.js";
import { carryRider, findRide, type Ride } from "./riders.js";
import { decodeState, encodeState, type SpinOrder } from "./saved-state.js";
import { boxGeometry, brushesOf, cached, fixedGeometry, type Geometry } from "./shapes/geometry.js";
import { pileOn, shapeOf, type TurnedShape } from "./shapes/turned-shape.js";

export { reserveRoom } from "./jolt/heaps.js";

const MOST_BODIES = 2000;
/** In metres. A body this far below the level never lands, and one this far from it has left for good. */
const ABYSS = 16;
const OUTER_SPACE = 10_000;
/** In metres. A mover that goes farther in one tick has jumped there, and has hit nothing on the way. */
const LONGEST_STRIDE = 2;
/** In metres. Bodies this near to something that moves or goes may have leant on it. */
const LEANING = 0.03;
/** In metres. A walker's feet are left out of Jolt while it stands on a body, which could else not rise. */
const FEET = 0.3;
const ZERO = new Vector3();
const NO_TURN = new Quaternion();
const STAND_IN = boxGeometry(new Box3(ZERO, new Vector3(1, 1, 1)));
const NO_SNAPSHOT = new Uint8Array();
const NO_BALL = new Sphere();
/** The body that is being read back. */
const READ = {
  position: new Vector3(),
  turn: new Quaternion(),
  velocity: new Vector3(),
  spin: new Vector3(),
  bounds: new Box3(),
};

/** A little larger, since Jolt's quaternions are of unit length only to 32 bits. */
const ballOf = cached(({ bounds }: Geometry): Sphere => {
  const ball = bounds.getBoundingSphere(new Sphere());
  ball.radius += 1e-5 * (1 + ball.radius + ball.center.length());
  return ball;
});

/** An entity's plan, with what it was made from. */
interface Planned {
  readonly plan: BodyPlan;
  readonly key: string;
  readonly config: unknown;
}

/** A rigid body, with what lets a step pass over it quickly while it sleeps. */
interface Member {
  readonly shape: TurnedShape;
  link: Link | undefined;
  /** These are as they were when the body was last looked at. */
  config: unknown;
  /** Around the body's geometry, in its own space. */
  ball: Sphere;
  isNearPool: boolean;
}

export class Simulation implements Tenant {
  readonly #world: World;
  readonly #warn: (warning: Warning) => void;
  readonly #uncount = countWorld();
  /** By the id of an entity. */
  #links = new Map<number, Link>();
  #orders = new Map<number, SpinOrder>();
  #slots: (Link | undefined)[] = Array.from({ length: MOST_SLOTS });
  /** The world's list of entities, and what has been sorted out of it. */
  #entities: readonly Entity[] = [];
  #members: Member[] = [];
  #movers: Entity[] = [];
  #made = 0;
  #bodyCount = 0;
  readonly #joints: JointLinks;
  readonly #hits: Hits;
  readonly #plans = new WeakMap<Entity, Planned>();
  /** Undefined before the first body, and while parked. Then `#snapshot` has what Jolt knew. */
  #scene: Scene | undefined;
  #snapshot: Uint8Array = NO_SNAPSHOT;
  #wasParked = false;
  /** Where something has moved or gone in this step. */
  readonly #disturbed: Box3[] = [];
  #knownPools: readonly Box3[] | undefined;

  constructor(world: World, warn: (warning: Warning) => void) {
    this.#warn = warn;
    this.#world = world;
    this.#joints = new JointLinks(world, warn);
    this.#hits = new Hits(world, (slot) => this.#slots[slot]);
    // A map's faults are told as it loads.
    for (const entity of world.all()) this.#checkShape(entity);
  }

  spinOf({ id }: Body): Vector3 {
    return new Vector3().copy(this.#orders.get(id)?.spin ?? this.#links.get(id)?.spin ?? ZERO);
  }

  setSpin({ id, shape }: Body, spin: Vector3): void {
    shape!.changed();
    this.#orders.set(id, { spin: spin.clampLength(0, FASTEST) });
  }

  twist({ id, config, shape }: Body, angularImpulse: Vector3): void {
    shape!.changed();
    const { spin, twist = ZERO } = this.#orders.get(id) ?? {};
    this.#orders.set(id, { spin, twist: angularImpulse.add(twist).clampLength(0, FASTEST * config.mass) });
  }

  isAsleep(body: Body): boolean {
    const link = this.#links.get(body.id);
    if (!link || this.#orders.has(body.id) || link.hasMoved(body)) return false;
    return link.isStill && body.velocity.equals(ZERO);
  }

  step(step: number): void {
    const world = this.#world;
    if (this.#links.size === 0 && world.all() === this.#entities && this.#members.length === 0) return;
    if (this.#links.size === 0 && !world.all().some(shapeOf)) return this.#sortEntities();
    const scene = this.#open();
    if (world.all() !== this.#entities) {
      for (const link of this.#links.values()) if (!this.#entityOf(link)) this.#remove(scene, link);
      this.#sortEntities();
    }

    // Movers come first, since they change the velocities of what they carry.
    const rides: Ride[] = [];
    const fallen: Body[] = [];
    for (const mover of this.#movers) this.#followMover(scene, mover, rides, step);
    for (const member of this.#members) {
      const { shape, link, config } = member;
      const isAsItWas = link && !shape.hasChanged && shape.entity.config === config;
      if (isAsItWas && (!shape.isCarriable || layerOf(shape) === link.layer)) continue;
      if (!this.#followBody(scene, member)) fallen.push(shape.entity);
    }
    this.#orders.clear();
    this.#joints.update(scene, this.#links);
    this.#wakeDisturbed(scene);
    this.#applyForces(scene, rides, step);

    scene.step(step);
    for (const member of this.#members) {
      if (member.link && !this.#readBack(scene, member, member.link)) fallen.push(member.shape.entity);
    }
    for (const ride of rides) carryRider(ride);
    // Handlers run from here on, and may do anything.
    this.#hits.send();
    for (const body of fallen) if (!body.removed) world.remove(body);
  }

  capture(): Uint8Array {
    return encodeState({
      level: this.#world.level.hash,
      made: this.#made,
      links: [...this.#links.values()],
      orders: [...this.#orders],
      joints: this.#joints.capture(),
      snapshot: this.#scene?.capture() ?? this.#snapshot,
    });
  }

  restore(bytes: Uint8Array): void {
    this.#close();
    const saved = decodeState(bytes);
    this.#setLinks(saved?.links ?? []);
    this.#orders = new Map(saved?.orders);
    this.#joints.restore(saved?.joints ?? []);
    this.#made = saved?.made ?? 0;
    this.#snapshot = saved?.snapshot ?? NO_SNAPSHOT;
    if (!saved) this.#warnOfRestart("is damaged");
    else if (saved.level !== this.#world.level.hash) this.#startAfresh();
  }

  park(): void {
    this.#snapshot = this.#scene?.capture() ?? this.#snapshot;
    this.#wasParked = true;
    this.#close();
  }

  dispose(): void {
    this.#snapshot = this.#scene?.capture() ?? this.#snapshot;
    this.#close();
    this.#uncount();
  }

  get #pools(): readonly Box3[] {
    return (this.#knownPools ??= poolsOf(this.#world.level));
  }

  #close(): void {
    this.#scene?.dispose();
    this.#scene = undefined;
    leave(this);
  }

  /** Gives the scene, as the last step left it. */
  #open(): Scene {
    const heap = enter(this, this.#wasParked);
    if (this.#scene) return this.#scene;
    const { level, gravity } = this.#world;
    const { mayHit, touched } = this.#hits;
    const rules = { mayHit, touched, mayCollide: this.#joints.mayCollide };
    const scene = (this.#scene = new Scene(heap, fixedGeometry(level), gravity, rules));
    const snapshot = this.#snapshot;
    this.#snapshot = NO_SNAPSHOT;
    if (snapshot.length === 0) return scene;

    // The snapshot also holds bodies whose entities have changed or gone since. Anything can stand in for those, since
    // they go before Jolt advances.
    for (const link of this.#links.values()) {
      const entity = this.#entityOf(link);
      const planned = entity && this.#planOf(entity);
      const plan =
        planned?.key === link.planKey ? planned.plan : { ...KINEMATIC, geometry: STAND_IN, layer: link.layer };
      scene.add(link.id, plan, link.position, NO_TURN);
    }
    scene.setJoints(this.#joints.plans);
    if (scene.restore(snapshot)) return scene;
    this.#warnOfRestart("does not fit this version of Jolt");
    this.#close();
    this.#startAfresh();
    return this.#open();
  }

  /** Forgets Jolt's bodies, so that the next step makes them from the entities. They keep their spin. */
  #startAfresh(): void {
    for (const link of this.#links.values()) this.#keepSpin(link);
    this.#setLinks([]);
    this.#joints.restore([]);
    this.#snapshot = NO_SNAPSHOT;
  }

  /** Hands a body's spin on to the one that is made in its place. */
  #keepSpin({ entityId, spin }: Link): void {
    const order = this.#orders.get(entityId);
    this.#orders.set(entityId, { spin: order?.spin ?? spin, twist: order?.twist });
  }

  #warnOfRestart(why: string): void {
    const message = `The saved state of the physics ${why}. Bodies go on from their saved places and velocities.`;
    this.#warn({ code: "physics-restarted", message });
  }

  #setLinks(links: readonly Link[]): void {
    this.#links = new Map(links.map((link) => [link.entityId, link]));
    this.#slots = Array.from({ length: MOST_SLOTS });
    for (const link of links) this.#slots[slotOf(link.id)] = link;
    this.#entities = [];
    this.#members = [];
    this.#bodyCount = links.filter(({ layer }) => layer >= Layer.body).length;
  }

  #sortEntities(): void {
    const known = new Map(this.#members.map((member) => [member.shape, member]));
    const entities = (this.#entities = this.#world.all());
    const shapes = entities.map(shapeOf).filter((shape) => shape !== undefined);
    this.#members = shapes.map(
      (shape) => known.get(shape) ?? { shape, link: undefined, config: undefined, ball: NO_BALL, isNearPool: false },
    );
    this.#movers = entities.filter((entity) => !shapeOf(entity) && (entity.brushModel > 0 || entity.box));
  }

  /** Undefined for what Jolt need not know of. */
  #planOf(entity: Entity): Planned | undefined {
    const shape = shapeOf(entity);
    const geometry = shape ? shape.choice.geometry : moverGeometry(entity);
    if (!geometry || entity.noclip) return undefined;
    const layer = shape ? layerOf(shape) : Layer[entity.isPlayer ? "player" : "mover"];
    const { config } = entity;
    const last = this.#plans.get(entity);
    if (last?.config === config && last.plan.geometry === geometry && last.plan.layer === layer) return last;

    const { mass, friction, bounce, damping, spinDamping } = shape ? shape.entity.config : KINEMATIC;
    const numbers = { layer, mass, friction, bounce, damping, spinDamping };
    const planned = { plan: { geometry, ...numbers }, key: [geometry.key, ...Object.values(numbers)].join(), config };
    this.#plans.set(entity, planned);
    this.#checkShape(entity);
    return planned;
  }

  #checkShape(entity: Entity): void {
    const problem = shapeOf(entity)?.choice.problem;
    if (problem) this.#warn({ code: "bad-shape", message: `${entity.type} ${problem}` });
  }

  #entityOf({ entityId }: Link): Entity | undefined {
    const component = this.#world.manager.get(entityId);
    return isEntity(component) ? component : undefined;
  }

  /** An entity's link, unless it needs another body by now. Then the old one goes. */
  #currentLink(scene: Scene, entity: Entity): Link | undefined {
    const link = this.#links.get(entity.id);
    if (!link || this.#planOf(entity)?.key === link.planKey) return link;
    this.#remove(scene, link);
    return undefined;
  }

  #remove(scene: Scene, link: Link): void {
    const { entityId, id, layer, bounds } = link;
    this.#keepSpin(link);
    if (layer !== Layer.loose) this.#disturbed.push(bounds);
    if (layer >= Layer.body) this.#bodyCount--;
    scene.remove(slotOf(id));
    this.#slots[slotOf(id)] = undefined;
    this.#links.delete(entityId);
  }

  #add(scene: Scene, entity: Entity, position: Vector3, turn: Quaternion): Link | undefined {
    const planned = this.#planOf(entity);
    if (!planned) return undefined;
    const { plan, key } = planned;
    const isBody = plan.layer >= Layer.body;
    if (isBody ? this.#bodyCount >= MOST_BODIES : this.#links.size - this.#bodyCount >= MOST_SLOTS - MOST_BODIES - 1) {
      const message = isBody
        ? `A world simulates ${MOST_BODIES} rigid bodies. The newest hang still until others are removed.`
        : `Rigid bodies meet ${MOST_SLOTS - MOST_BODIES - 1} other solid entities, and pass through the newest.`;
      this.#warn({ code: "too-many-bodies", message });
      return undefined;
    }
    const slot = this.#slots.indexOf(undefined, 1);
    const link = new Link(entity.id, idOf(slot, this.#made++), plan.layer, key);
    scene.add(link.id, plan, position, turn);
    this.#links.set(entity.id, (this.#slots[slot] = link));
    if (isBody) this.#bodyCount++;
    link.notePlace(entity);
    link.position = position;
    if (!isBody) this.#disturbed.push(link.bounds);
    return link;
  }

  /** Tells Jolt where a door, a walker or any other solid entity has gone. */
  #followMover(scene: Scene, entity: Entity, rides: Ride[], step: number): void {
    const known = this.#currentLink(scene, entity);
    if (!entity.solid) return;
    const brush = entity.brushModel > 0;
    const ride = findRide(entity);
    if (ride) rides.push(ride);
    const goal = entity.position.clone().setY(entity.position.y + (ride ? FEET : 0));
    const turn = brush ? entity.quaternion : NO_TURN;
    const link = known ?? this.#add(scene, entity, goal, turn);
    if (!link) return;
    const slot = slotOf(link.id);
    const stride = goal.clone().sub(link.position);
    const isMoving = !stride.equals(ZERO) || (brush && link.hasTurned(entity));
    // A walker has stopped short of every body already. Driven there, it would kick those that it steps onto.
    const walks = !brush && (entity.isPlayer || entity.onGround || !entity.velocity.equals(ZERO));
    const isDriven = isMoving && !walks && stride.length() <= LONGEST_STRIDE;

    const velocity = isDriven ? stride.clone().divideScalar(step) : ZERO;
    const change = velocity.clone().sub(link.velocity);
    // What lies on a lift starts and stops with it, as a player does, and is not thrown at the top.
    if (change.lengthSq() > 1e-6) for (const body of pileOn(entity, stride)) body.velocity.add(change);
    if (isDriven) {
      scene.drive(slot, goal, turn, step);
    } else if (link.isDriven) {
      scene.setVelocity(slot, ZERO);
      scene.setSpin(slot, ZERO);
    }
    link.isDriven = isDriven;
    link.velocity = velocity;
    if (!isMoving) return;
    if (!isDriven) {
      scene.teleport(slot, goal, turn);
      this.#disturbed.push(link.bounds, entity.bounds());
    }
    link.notePlace(entity);
    link.position = goal;
  }

  /** Tells Jolt what the game has done to a body. False if that has put it outside the level. */
  #followBody(scene: Scene, member: Member): boolean {
    const body = member.shape.entity;
    member.config = body.config;
    member.shape.hasChanged = false;
    member.link = undefined;
    if (!body.noclip && this.#hasLeft(body.position)) return false;
    const link = this.#currentLink(scene, body) ?? this.#add(scene, body, body.position, body.quaternion);
    member.link = link;
    if (!link) return true;
    const slot = slotOf(link.id);
    const order = this.#orders.get(body.id);
    const isPlaced = link.hasMoved(body);
    const isPushed = !link.velocity.equals(body.velocity);
    if (isPlaced) {
      this.#disturbed.push(link.bounds);
      scene.teleport(slot, body.position, body.quaternion);
      link.notePlace(body);
    }
    member.ball = ballOf(member.shape.choice.geometry);
    member.isNearPool = isNearPool(this.#pools, link.bounds);
    if (isPlaced || isPushed || order) scene.wake(slot);
    if (isPushed) scene.setVelocity(slot, (link.velocity = body.velocity.clone().clampLength(0, FASTEST)));
    if (order?.spin) scene.setSpin(slot, (link.spin = order.spin));
    if (order?.twist) scene.twist(slot, order.twist);
    return true;
  }

  /** Jolt's own search for bodies in a box depends on the past, which a save does not hold. */
  #wakeDisturbed(scene: Scene): void {
    for (const box of this.#disturbed.splice(0)) {
      for (const { id } of this.#world.within(box.expandByScalar(LEANING))) {
        const link = this.#links.get(id);
        if (link && link.layer >= Layer.body) scene.wake(slotOf(link.id));
      }
    }
  }

  #applyForces(scene: Scene, rides: readonly Ride[], step: number): void {
    for (const { body, foot, weight } of rides) {
      const link = this.#links.get(body.id);
      if (link && scene.isAwake(slotOf(link.id)))
        scene.pushAt(slotOf(link.id), { x: 0, y: -weight * step, z: 0 }, foot);
    }
    if (this.#pools.length === 0) return;
    for (const { shape, link, isNearPool } of this.#members) {
      if (isNearPool && link && scene.isAwake(slotOf(link.id)))
        floatInLiquid(scene, shape.entity, slotOf(link.id), step);
    }
  }

  /** False if the body has left the level. */
  #readBack(scene: Scene, member: Member, link: Link): boolean {
    // One that has only just fallen asleep still has a speed here.
    if (link.isStill && !scene.isAwake(slotOf(link.id))) return true;
    const { position, turn, velocity, spin, bounds } = READ;
    scene.read(slotOf(link.id), position, turn, velocity, spin);
    if (this.#hasLeft(position) || !Number.isFinite(velocity.x + velocity.y + velocity.z + turn.lengthSq()))
      return false;
    const { entity, context } = member.shape;
    surround(member.ball, position, turn, bounds);
    context.place(position, turn, velocity, bounds);
    link.position = position;
    link.velocity = velocity;
    link.spin = spin;
    link.bounds = bounds;
    link.noteAngles(entity);
    member.isNearPool = isNearPool(this.#pools, bounds);
    return true;
  }

  #hasLeft({ x, y, z }: Vector3): boolean {
    const { bounds } = this.#world.level;
    const beyond = Math.max(bounds.min.x - x, x - bounds.max.x, y - bounds.max.y, bounds.min.z - z, z - bounds.max.z);
    return !(y > bounds.min.y - ABYSS && beyond < OUTER_SPACE);
  }
}

function moverGeometry(entity: Entity): Geometry | undefined {
  if (!entity.solid) return undefined;
  const [brush, box] = [brushesOf(entity), entity.box];
  return brush ? fixedGeometry(brush) : box && boxGeometry(box);
}

function layerOf({ entity, holder }: TurnedShape): number {
  if (!entity.solid) return Layer.loose;
  return holder ? Layer.held : Layer.body;
}

/** Fills in the box around a body's ball. That is much quicker to find than the box around the turned body. */
function surround({ center, radius }: Sphere, position: Vector3, turn: Quaternion, { min, max }: Box3): void {
  min.x = center.x;
  min.y = center.y;
  min.z = center.z;
  const { x, y, z } = min.applyQuaternion(turn);
  min.x = position.x + x - radius;
  min.y = position.y + y - radius;
  min.z = position.z + z - radius;
  max.x = position.x + x + radius;
  max.y = position.y + y + radius;
  max.z = position.z + z + radius;
}
