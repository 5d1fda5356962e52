import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";
import { Random } from "../../src/core/random.js";

/** Stands before a server on loopback, and holds what its WebSockets carry for `delay` ± `jitter` ms each way. */
export async function startSlowProxy(target: string, { delay = 0, jitter = 0 } = {}) {
  const random = new Random(1);
  const sockets = new Set<Socket>();
  const silenced = new Set<Socket>();
  let isCut = false;
  let refusals = 0;

  function relay(from: Socket, to: Socket, isSlow: () => boolean) {
    const waiting: (() => void)[] = [];
    const hold = (pass: () => void) => {
      // Whichever timer fires passes the oldest, as TCP keeps order.
      waiting.push(pass);
      setTimeout(() => waiting.shift()!(), isSlow() ? delay + random.integer(-jitter, jitter) : 0);
    };
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => silenced.has(from) || hold(() => to.write(bytes)));
    from.on("close", () => silenced.has(from) || hold(() => to.end())).on("error", () => {});
  }

  const proxy = createServer((near) => {
    if (isCut) {
      refusals++;
      return void near.destroy();
    }
    const far = connect(Number(new URL(target).port), "127.0.0.1");
    let isWebSocket = false;
    near.on("data", (bytes) => (isWebSocket ||= /^upgrade: websocket/im.test(bytes.toString("latin1"))));
    relay(near, far, () => isWebSocket);
    relay(far, near, () => isWebSocket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  }
  onTestFinished(() => {
    cut();
    proxy.close();
  });
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/`,
    cut,
    /** Connections that are open pass nothing more, and never close. New ones work. */
    silence: () => sockets.forEach((socket) => silenced.add(socket)),
    mend: () => void (isCut = false),
    refusals: () => refusals,
  };
}
