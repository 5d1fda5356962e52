import { Host } from "../../src/net/host/host.js";
import { decodeHostPacket, encodePacket } from "../../src/net/protocol.js";
import { IDLE } from "../../src/world/player-input.js";
import { hallWorld } from "./worlds.js";

/** A hall with three spawns in a row, 8 metres apart, that look along +X. */
export function emptyHall(options = {}) {
  const placed = [256, 512].map((y) => ({ classname: "info_player_deathmatch", origin: `0 ${y} 24.125` }));
  return hallWorld({ players: 0, placed, ...options });
}

export async function hallHost({ entities, ...options } = {}) {
  return new Host(await emptyHall({ entities }), options);
}

/** Speaks the protocol by hand, as a client that may lie. */
export class Guest {
  heard = [];
  closed = undefined;
  sequence = 0;
  link = {
    send: (bytes) => this.heard.push(decodeHostPacket(bytes)),
    onMessage: (listener) => (this.sendBytes = listener),
    close: (reason) => (this.closed = reason),
  };

  constructor(host, name) {
    this.seat = host.join(this.link, { name });
  }

  get player() {
    return this.seat.player;
  }

  all(kind) {
    return this.heard.filter((packet) => packet.kind === kind);
  }

  last(kind) {
    return this.heard.findLast((packet) => packet.kind === kind);
  }

  send(packet) {
    this.sendBytes(encodePacket(packet));
  }

  ready(changes) {
    this.sequence = 0;
    this.send({ ...this.last("level"), kind: "ready", ...changes });
    return this;
  }

  input(input, changes) {
    const { epoch } = this.last("level");
    this.send({
      kind: "input",
      epoch,
      sequence: ++this.sequence,
      viewTick: 0,
      input: { ...IDLE, ...input },
      ...changes,
    });
  }
}

export function play(host, ticks, each = () => {}) {
  for (let tick = 0; tick < ticks; tick++) {
    each(tick);
    host.tick();
  }
}
