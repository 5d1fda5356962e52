import { t } from "guff/components";
import { loadWorld } from "../../../src/game/worlds.js";
import { Client } from "../../../src/net/client/client.js";
import { Host } from "../../../src/net/host/host.js";
import { defineMessages } from "../../../src/net/messages.js";
import { openFiles } from "../../../src/node/open-files.js";
import { entities, inputAt, yard } from "../../world/saves/yard.js";
import { join, mutateBytes, mutateJson, type Mutation } from "../mutations.js";
import { tappedLink, type Target } from "../target.js";

const messages = defineMessages({ mark: t.struct("Mark", { at: t.vec3(), words: t.vector(t.string()) }) });
const MARK = { at: { x: 1, y: 2, z: 3 }, words: ["here"] };

/** A packet that opens with a zero is JSON. */
const mutatePacket: Mutation = (bytes, random) =>
  bytes[0] === 0 ? join(bytes.subarray(0, 1), mutateJson(bytes.subarray(1), random)) : mutateBytes(bytes, random);

const letMapLoad = () => new Promise((resolve) => setImmediate(resolve));

async function startHost(files) {
  const link = tappedLink();
  const host = new Host(await loadWorld(files, "yard", { players: 0, entities }), { messages });
  host.join(link, { name: "guest" });
  return { host, link };
}

/** All that the two ends say in a short game. */
async function recordGame(files) {
  const { host, link: down } = await startHost(files);
  const up = tappedLink();
  const guest = new Client(up, { files, entities, messages });
  let [heardByHost, heardByGuest] = [0, 0];
  for (let tick = 0; tick < 12; tick++) {
    while (heardByGuest < down.sent.length) up.hear(down.sent[heardByGuest++]);
    await letMapLoad();
    if (tick === 6) {
      guest.send("mark", MARK);
      host.send("mark", MARK);
      host.world.announce("score", { best: [1, "two", host.world.player] });
      host.world.print("Hello");
      host.world.sound("a.wav", { at: host.world.player });
    }
    guest.tick(inputAt(tick));
    while (heardByHost < up.sent.length) down.hear(up.sent[heardByHost++]);
    host.tick();
  }
  return { fromHost: down.sent, fromGuest: up.sent };
}

/** What a link's listener throws has no caller to catch it, so there even a `GuffError` is a fault. */
function deliver(link, bytes: Uint8Array) {
  try {
    link.hear(bytes);
  } catch (cause) {
    throw new Error(`A packet threw into the link: ${String(cause)}`, { cause });
  }
}

export async function host(): Promise<Target> {
  const files = await openFiles([yard()]);
  const { fromGuest } = await recordGame(files);
  return {
    samples: fromGuest,
    mutate: mutatePacket,
    async read(bytes, sample) {
      const room = await startHost(files);
      for (const packet of fromGuest.with(sample, bytes)) {
        deliver(room.link, packet);
        room.host.tick();
      }
    },
  };
}

export async function client(): Promise<Target> {
  const files = await openFiles([yard()]);
  const { fromHost } = await recordGame(files);
  return {
    samples: fromHost,
    mutate: mutatePacket,
    async read(bytes, sample) {
      const link = tappedLink();
      const guest = new Client(link, { files, entities, messages });
      for (const packet of fromHost.with(sample, bytes)) {
        deliver(link, packet);
        await letMapLoad();
        for (let tick = 0; tick < 3; tick++) guest.tick({ moveY: 1 });
      }
      guest.dispose();
      return guest.seat;
    },
  };
}
