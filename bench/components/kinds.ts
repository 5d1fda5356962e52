import { EventEmitter } from "eventemitter3";
import { defineComponent, t } from "guff/components";

interface Counter<Name extends string> {
  data: Record<Name, number>;
}

/** What a kind's emitter and receiver do, in Guff and in the peer. */
interface Code<Name extends string> {
  fire: (self: { out: Record<Name, (amount: number) => void> }, amount: number) => void;
  take: (self: Counter<Name>, amount: number) => void;
  peerFire: (peer: EventEmitter, amount: number) => void;
  peerTake: (this: Counter<Name>, amount: number) => void;
}

function kind<Name extends string>(name: Name, code: Code<Name>) {
  const { fire, take, peerFire, peerTake } = code as Code<string>;
  const amount = t.integer();
  const named: Record<string, typeof amount> = { [name]: amount };
  return {
    name: name as string,
    Emitter: defineComponent({ name: `${name} emitter`, inputs: { fire: amount }, outputs: named, on: { fire } }),
    Ticker: defineComponent({ name: `${name} ticker`, outputs: named, tick: fire }),
    Receiver: defineComponent({ name: `${name} receiver`, data: named, inputs: { take: amount }, on: { take } }),
    PeerEmitter: class extends EventEmitter {},
    peerFire,
    peerTake,
  };
}

// Written out, because V8 inlines closures of one function as if they were one, which no real game would enjoy.
export const KINDS = [
  kind("heat", {
    fire: (self, amount) => self.out.heat(amount),
    take: (self, amount) => void (self.data.heat += amount),
    peerFire: (peer, amount) => peer.emit("heat", amount),
    peerTake(amount) {
      this.data.heat += amount;
    },
  }),
  kind("light", {
    fire: (self, amount) => self.out.light(amount),
    take: (self, amount) => void (self.data.light += amount),
    peerFire: (peer, amount) => peer.emit("light", amount),
    peerTake(amount) {
      this.data.light += amount;
    },
  }),
  kind("noise", {
    fire: (self, amount) => self.out.noise(amount),
    take: (self, amount) => void (self.data.noise += amount),
    peerFire: (peer, amount) => peer.emit("noise", amount),
    peerTake(amount) {
      this.data.noise += amount;
    },
  }),
  kind("damage", {
    fire: (self, amount) => self.out.damage(amount),
    take: (self, amount) => void (self.data.damage += amount),
    peerFire: (peer, amount) => peer.emit("damage", amount),
    peerTake(amount) {
      this.data.damage += amount;
    },
  }),
  kind("score", {
    fire: (self, amount) => self.out.score(amount),
    take: (self, amount) => void (self.data.score += amount),
    peerFire: (peer, amount) => peer.emit("score", amount),
    peerTake(amount) {
      this.data.score += amount;
    },
  }),
  kind("ammo", {
    fire: (self, amount) => self.out.ammo(amount),
    take: (self, amount) => void (self.data.ammo += amount),
    peerFire: (peer, amount) => peer.emit("ammo", amount),
    peerTake(amount) {
      this.data.ammo += amount;
    },
  }),
  kind("fuel", {
    fire: (self, amount) => self.out.fuel(amount),
    take: (self, amount) => void (self.data.fuel += amount),
    peerFire: (peer, amount) => peer.emit("fuel", amount),
    peerTake(amount) {
      this.data.fuel += amount;
    },
  }),
  kind("charge", {
    fire: (self, amount) => self.out.charge(amount),
    take: (self, amount) => void (self.data.charge += amount),
    peerFire: (peer, amount) => peer.emit("charge", amount),
    peerTake(amount) {
      this.data.charge += amount;
    },
  }),
  kind("speed", {
    fire: (self, amount) => self.out.speed(amount),
    take: (self, amount) => void (self.data.speed += amount),
    peerFire: (peer, amount) => peer.emit("speed", amount),
    peerTake(amount) {
      this.data.speed += amount;
    },
  }),
  kind("weight", {
    fire: (self, amount) => self.out.weight(amount),
    take: (self, amount) => void (self.data.weight += amount),
    peerFire: (peer, amount) => peer.emit("weight", amount),
    peerTake(amount) {
      this.data.weight += amount;
    },
  }),
  kind("water", {
    fire: (self, amount) => self.out.water(amount),
    take: (self, amount) => void (self.data.water += amount),
    peerFire: (peer, amount) => peer.emit("water", amount),
    peerTake(amount) {
      this.data.water += amount;
    },
  }),
  kind("gold", {
    fire: (self, amount) => self.out.gold(amount),
    take: (self, amount) => void (self.data.gold += amount),
    peerFire: (peer, amount) => peer.emit("gold", amount),
    peerTake(amount) {
      this.data.gold += amount;
    },
  }),
];
