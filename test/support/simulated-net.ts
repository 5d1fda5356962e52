import { Random } from "../../src/core/random.js";
import { loadWorld } from "../../src/game/worlds.js";
import { Contents } from "../../src/level/flags.js";
import { Client } from "../../src/net/client/client.js";
import { Host } from "../../src/net/host/host.js";
import { openFiles } from "../../src/node/open-files.js";
import { levelBytes, room } from "./levels.js";

const TICK = 1000 / 60;

/** A hall with two spawns. An entity's `box` is its brush: the least corner, then the greatest. */
export function hall(entities: any[] = []) {
  const models: any[] = [];
  const listed = entities.map(({ box, ...keys }) => {
    if (!box) return keys;
    const contents = keys.classname.startsWith("trigger") ? Contents.trigger : Contents.solid;
    return { ...keys, model: `*${models.push([{ min: box.slice(0, 3), max: box.slice(3), contents }])}` };
  });
  const spawns = ["0 0 24.125", "0 -600 24.125"].map((origin) => ({ classname: "info_player_start", origin }));
  return levelBytes({ brushes: room([-1024, -1024, 0], [1024, 1024, 768]), models, entities: [...spawns, ...listed] });
}

/** A host and its clients, on links that keep order and take `delay` milliseconds, give or take `jitter`, each way. */
export async function simulateNet(mapEntities: any[] = [], options: any = {}) {
  const { delay = 100, jitter = 30, seed = 1, entities, messages, strides, map = "maps/test.bsp" } = options;
  const files = options.files ?? (await openFiles([{ "maps/test.bsp": hall(mapEntities), "maps/next.bsp": hall() }]));
  const open = (path) => loadWorld(files, path, { players: 0, entities });
  const host = new Host(await open(map), { messages, strides });
  const random = new Random(seed);
  const pipes: any[] = [];
  const clients: any[] = [];
  let now = 0;
  let ticksOwed = 0;

  function link() {
    const [up, down]: any[] = [0, 1].map(() => ({ flying: [], listener: undefined }));
    pipes.push(up, down);
    const end = (outgoing, incoming) => ({
      send: (bytes) => outgoing.flying.push({ bytes, due: now + delay + jitter * (2 * random.next() - 1) }),
      onMessage: (listener) => (incoming.listener = listener),
      close() {},
    });
    const clientEnd = end(up, down);
    const { send } = clientEnd;
    clientEnd.send = (bytes) => {
      net.packetsToHost++;
      return send(bytes);
    };
    return { clientEnd, hostEnd: end(down, up) };
  }

  function passHalfATick() {
    now += TICK / 2;
    for (const { flying, listener } of pipes) {
      if (net.stalled) continue;
      while (flying.length > 0 && flying[0].due <= now) listener(flying.shift().bytes);
    }
  }

  const net = {
    host,
    open,
    link,
    /** While it is set, nothing arrives. */
    stalled: false,
    packetsToHost: 0,
    /** One tick of the host, then of each client with its input. */
    step(...inputs) {
      passHalfATick();
      // With `strides`, the host waits as a server's does.
      if (++ticksOwed >= (strides ? host.ticksToSnapshot : 1)) for (; ticksOwed > 0; ticksOwed--) host.tick();
      passHalfATick();
      clients.forEach((client, index) => client.tick(inputs[index]));
    },
    run(ticks, ...inputs) {
      for (let tick = 0; tick < ticks; tick++) net.step(...inputs);
    },
    /** Steps, and lets maps load in between. */
    async until(condition) {
      for (let tick = 0; !condition(); tick++) {
        if (tick > 2000) throw new Error(`It never came to ${condition}`);
        net.step();
        await new Promise((resolve) => setTimeout(resolve));
      }
    },
    async join(clientOptions = {}) {
      const { clientEnd, hostEnd } = link();
      const client: any = new Client(clientEnd, { files, entities, messages, ...clientOptions });
      const ends: any[] = [];
      client.on("closed", (error) => ends.push(error));
      const seat: any = host.join(hostEnd, { name: `guest ${clients.push(client)}` });
      await net.until(() => client.world ?? client.closed);
      net.run(40);
      return { client, seat, ends, hostEnd };
    },
  };
  return net;
}
