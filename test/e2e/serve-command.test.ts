import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { defineEntity } from "guff";
import { t } from "guff/components";
import { openFiles } from "guff/node";
import { CLOSE } from "../../src/net/room.js";
import { builtInFiles } from "../../src/node/built-in-level.js";
import { CHECKOUT, guff, PRINTED_URL, start, startGuff, temporaryFolder } from "../support/commands.js";
import { eventually, joinRoom } from "../support/room-player.js";

const level = builtInFiles();
const files = await openFiles([level]);
afterAll(() => files.dispose());
const messages = { chat: t.string() };
const folder = temporaryFolder({
  "game/package.json": '{ "type": "module" }',
  "game/index.html": "<h1>My game</h1>",
  "game/vite.config.ts": 'import { guff } from "guff/vite"; export default { plugins: [guff()] };',
  "game/assets/maps/one.bsp": level["maps/courtyard.bsp"],
  "game/assets/maps/courtyard.bsp": level["maps/courtyard.bsp"],
  "game/src/entities.ts": `import { defineEntity } from "guff";
    export const entities = [defineEntity({ name: "flag" })];`,
  "game/src/server.ts": `import { t } from "guff/components";
    import { entities } from "./entities.js";
    export default {
      map: "courtyard",
      messages: { chat: t.string() },
      onMessage({ value, from }, room) {
        // It throws unless this is the very definition that the room was given.
        room.world.spawn(entities[0]);
        room.send("chat", from.name + " said " + value);
      },
    };`,
});

async function startServer(args: string[] = [], cwd = folder) {
  const running = startGuff(["serve", "--port", "0", ...args], { cwd });
  const url = await running.printed(PRINTED_URL);
  const health = async () => (await fetch(`${url}health`)).json();
  return { ...running, url, health, join: (name, room?) => joinRoom(url, { name, room }, { files, messages }) };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function expectPlaying({ client, heard }, listener = { heard }) {
  const { ticks } = client.world;
  const text = `At ${ticks}`;
  client.send("chat", text);
  await eventually(() => expect(listener.heard).toContain(text));
  await eventually(() => expect(client.world.ticks).toBeGreaterThan(ticks + 5));
}

test("serves the built-in level, logs plain lines, and stops cleanly on SIGTERM", async () => {
  const server = await startServer();
  expect(await (await fetch(server.url)).text()).toContain("<script");
  expect(await (await fetch(`${server.url}session.json`)).json()).toMatchObject({ map: "maps/courtyard.bsp" });
  const ann = await server.join("Ann\u001b[2J\nforged");
  await expectPlaying(ann);

  server.child.kill("SIGTERM");
  expect((await ann.left).code).toBe(CLOSE.serverStopped);
  const { status, stdout, stderr } = await server.outcome;
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toMatch(/^\S+Z \[main\] .*Ann.* joined/m);
  expect(stdout).not.toContain("\u001b");
  expect(stdout).not.toMatch(/^forged/m);
  expect(stdout).toMatch(/Stopped\.\n$/);
});

test("two processes share rooms through Redis, and one outlives the other", async () => {
  const port = await freePort();
  const redis = start("redis-server", ["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""], { cwd: folder });
  await redis.printed(/Ready to accept connections/);
  const servers = await Promise.all([1, 2].map(() => startServer(["--redis", `redis://127.0.0.1:${port}`])));
  const roomCounts = () => Promise.all(servers.map(async ({ health }) => (await health()).rooms));

  const ann = await servers[0].join("Ann", "red");
  const [doomed, survivor] = (await roomCounts())[0] === 1 ? servers : servers.toReversed();
  const bob = await survivor.join("Bob", "red");
  expect(await doomed.health()).toMatchObject({ rooms: 1, players: 2 });
  await expectPlaying(ann, bob);

  // A new room goes to the process with the fewest, by figures that may be a second old.
  let room, cy;
  for (let count = 0; (await survivor.health()).rooms === 0; count++) {
    room = `blue-${count}`;
    cy = await doomed.join("Cy", room);
    await expectPlaying(cy);
  }
  const di = await survivor.join("Di", room);
  expect(di.names()).toEqual(["Cy", "Di"]);

  doomed.child.kill("SIGKILL");
  await Promise.all([ann.left, bob.left]);
  await expectPlaying(cy, di);
  expect((await survivor.join("Ann", "red")).names()).toEqual(["Ann"]);

  const third = await startServer(["--redis", `redis://127.0.0.1:${port}`]);
  third.child.kill("SIGTERM");
  expect(await third.outcome).toMatchObject({ status: 0, stdout: expect.stringMatching(/stop\.\n\S+ Stopped\.\n$/) });

  redis.child.kill("SIGSTOP");
  onTestFinished(() => void redis.child.kill("SIGKILL"));
  await eventually(async () => expect(await survivor.health()).toMatchObject({ status: "redis-down" }));
  redis.child.kill("SIGCONT");
  await eventually(async () => expect(await survivor.health()).toMatchObject({ status: "ok" }));

  redis.child.kill("SIGKILL");
  await eventually(async () => expect((await fetch(`${survivor.url}health`)).status).toBe(503));
  await expect(survivor.join("Ed", room)).rejects.toThrow("lost its Redis");
  await expectPlaying(di, cy);
  survivor.child.kill("SIGTERM");
  expect((await cy.left).code).toBe(CLOSE.serverStopped);
  const stdout = expect.stringMatching(/Lost Redis[^]*is back[^]*Lost Redis/);
  expect(await survivor.outcome).toMatchObject({ status: 0, stdout, stderr: "" });
});

test("in a project, serves its page, its entities and its src/server.ts", async () => {
  const game = join(folder, "game");
  mkdirSync(join(game, "node_modules"));
  symlinkSync(CHECKOUT, join(game, "node_modules/guff"), "junction");
  const { url } = await startServer([], game);
  expect(await (await fetch(url)).text()).toContain("My game");
  await expect(joinRoom(url, {}, { files, messages })).rejects.toThrow("defines its entities otherwise");

  const ann = await joinRoom(url, { name: "Ann" }, { files, messages, entities: [defineEntity({ name: "flag" })] });
  ann.client.send("chat", "hello");
  await eventually(() => expect(ann.heard).toEqual(["Ann said hello"]));
});

test.each(["entities", "server"])("a project's src/%s.ts that does not load is named", async (name) => {
  const cwd = temporaryFolder({
    "package.json": '{ "type": "module" }',
    "index.html": "",
    "assets/config.lua": "",
    "src/entities.ts": "export const entities = [];",
    "src/server.ts": "export default {};",
    [`src/${name}.ts`]: "export default {",
  });
  const { status, stderr } = await guff(["serve", "--port=0"], { cwd });
  expect(status).toBe(1);
  expect(stderr).toContain(`${name}.ts failed to load`);
});

test("without Colyseus, says what to install", async () => {
  const bare = join(folder, "bare");
  cpSync(join(CHECKOUT, "dist"), join(bare, "dist"), { recursive: true, filter: (path) => !path.endsWith(".d.ts") });
  cpSync(join(CHECKOUT, "package.json"), join(bare, "package.json"));
  mkdirSync(join(bare, "node_modules"));
  for (const name of readdirSync(join(CHECKOUT, "node_modules")).filter((name) => !/^(\.|@colyseus)/.test(name))) {
    symlinkSync(join(CHECKOUT, "node_modules", name), join(bare, "node_modules", name), "junction");
  }
  const { status, stderr } = await start(process.execPath, [join(bare, "dist/cli/main.js"), "serve"]).outcome;
  expect(status).toBe(1);
  expect(stderr).toMatch(/^guff: .*npm install @colyseus\/core.*\n$/);
});

test("a Redis that is not there is named, without its password", async () => {
  const port = await freePort();
  const outcome = await guff(["serve", "--port=0", `--redis=redis://:hunter2@127.0.0.1:${port}`], { cwd: folder });
  expect(outcome).toMatchObject({ status: 1, stderr: `guff: Cannot use Redis at 127.0.0.1:${port}: ECONNREFUSED.\n` });
});

test.each([
  [["--redis", "6379"], "--redis takes a URL"],
  [["--public-address", "https://game.example"], "with no scheme"],
  [["maps", "--project", "game"], "not both"],
])("guff serve %j is wrong usage", async (args, message) => {
  const { status, stderr } = await guff(["serve", ...args], { cwd: folder });
  expect(status).toBe(2);
  expect(stderr).toContain(message);
});
