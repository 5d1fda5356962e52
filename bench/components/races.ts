import { deepStrictEqual } from "node:assert";
import { EventEmitter } from "eventemitter3";
import { type Component, ComponentManager, defineComponent, t } from "guff/components";
import { createActor, createMachine } from "xstate";
import type { Batch } from "../support/measure.js";
import { KINDS } from "./kinds.js";

/** The same work, done by Guff and by a peer. */
export interface Race {
  guff: Batch;
  peer: Batch;
}

/** Enough calls that reading the clock between batches costs nothing. It is odd, so a toggle ends up flipped. */
const CALLS = 255;

export const Relay = defineComponent({
  name: "Relay",
  data: { total: t.integer() },
  inputs: { take: t.integer() },
  outputs: { amount: t.integer() },
  on: {
    take(self, amount) {
      self.data.total += amount;
      self.out.amount(amount);
    },
  },
});

/** Runs each side once, and throws unless both did the same. */
function verified(race: Race, guffResult: () => unknown, peerResult: () => unknown): Race {
  deepStrictEqual(race.guff(), race.peer());
  deepStrictEqual(guffResult(), peerResult());
  return race;
}

function dataOf(receivers: { data: object }[]) {
  return () => receivers.map(({ data }) => ({ ...data }));
}

/**
 * What makes an emitter fire. "loop": a tick in Guff, a plain loop for the peer. "message": a message on both sides.
 * "message or call": a message in Guff but a plain call for the peer, which so makes one delivery fewer.
 */
type Cause = "loop" | "message" | "message or call";

/** Counts deliveries to receivers. With `onePeerClass`, the peer's emitters are not of 12 types but of one. */
export function fanOut(emitterCount: number, receiversEach: number, cause: Cause, { onePeerClass = false } = {}): Race {
  // A step of one second is the amount that a ticker emits.
  const manager = new ComponentManager({ tickRate: 1 });
  const emitters: Component[] = [];
  const receivers: Component[] = [];
  const peers: { events: EventEmitter; fire: (events: EventEmitter, amount: number) => void }[] = [];
  const listeners: { data: Record<string, number> }[] = [];

  for (let index = 0; index < emitterCount; index++) {
    const source = KINDS[index % KINDS.length];
    const emitter: Component = cause === "loop" ? manager.create(source.Ticker) : manager.create(source.Emitter);
    const events = onePeerClass ? new EventEmitter() : new source.PeerEmitter();
    if (cause === "message") events.on("fire", source.peerFire);
    emitters.push(emitter);
    peers.push({ events, fire: source.peerFire });

    for (let wire = 0; wire < receiversEach; wire++) {
      const target = KINDS[(index + 1 + wire * 5) % KINDS.length];
      const receiver: Component = manager.create(target.Receiver);
      const listener = { data: { [target.name]: 0 } };
      manager.connect(emitter, source.name, receiver, "take");
      events.on(source.name, target.peerTake, listener);
      receivers.push(receiver);
      listeners.push(listener);
    }
  }

  const laps = Math.ceil(CALLS / emitterCount);
  const deliveries = laps * emitterCount * receiversEach;
  const guff = () => {
    for (let lap = 0; lap < laps; lap++) {
      if (cause === "loop") manager.tick();
      else for (let at = 0; at < emitterCount; at++) emitters[at].send("fire", 1);
    }
    return deliveries;
  };
  const peer = () => {
    for (let lap = 0; lap < laps; lap++) {
      if (cause === "message")
        for (let at = 0; at < emitterCount; at++) peers[at].events.emit("fire", peers[at].events, 1);
      else for (let at = 0; at < emitterCount; at++) peers[at].fire(peers[at].events, 1);
    }
    return deliveries;
  };
  return verified({ guff, peer }, dataOf(receivers), dataOf(listeners));
}

class PeerRelay extends EventEmitter {
  readonly data = { total: 0 };

  take(this: PeerRelay, amount: number): void {
    this.data.total += amount;
    this.emit("amount", amount);
  }
}

/** Each link counts what it gets, and passes it on. */
export function chain(length: number): Race {
  const manager = new ComponentManager();
  const links = Array.from({ length }, () => manager.create(Relay));
  const peers = Array.from({ length }, () => new PeerRelay());
  for (let at = 1; at < length; at++) {
    manager.connect(links[at - 1], "amount", links[at], "take");
    // oxlint-disable-next-line typescript/unbound-method -- the third argument binds it.
    peers[at - 1].on("amount", peers[at].take, peers[at]);
  }

  const calls = 16;
  const guff = () => {
    for (let call = 0; call < calls; call++) links[0].send("take", call & 1);
    return calls * length;
  };
  const peer = () => {
    for (let call = 0; call < calls; call++) peers[0].take(call & 1);
    return calls * length;
  };
  return verified({ guff, peer }, dataOf(links), dataOf(peers));
}

/** An event that flips a machine between two states, with no actions and no subscribers on either side. */
export function stateChange(): Race {
  const Switch = defineComponent({
    name: "Switch",
    states: ["off", "on"],
    inputs: { toggle: t.signal() },
    on: { toggle: (self) => self.enter(self.is("off") ? "on" : "off") },
  });
  const component = new ComponentManager().create(Switch);
  const states = { off: { on: { toggle: "on" } }, on: { on: { toggle: "off" } } };
  const actor = createActor(createMachine({ initial: "off", states })).start();
  const event = { type: "toggle" };

  const guff = () => {
    for (let call = 0; call < CALLS; call++) component.send("toggle");
    return CALLS;
  };
  const peer = () => {
    for (let call = 0; call < CALLS; call++) actor.send(event);
    return CALLS;
  };
  return verified(
    { guff, peer },
    () => component.state,
    () => actor.getSnapshot().value,
  );
}
