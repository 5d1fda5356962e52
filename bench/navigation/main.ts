// What navigation costs on oa_koth1: a tick of 200 chasers, path queries beside recast-navigation's, and loading a baked mesh.
// All times are the processor's, so that other programs count for little.
import { Box3, Contents, defineEntity, type Definition, loadWorld, Random, type Vec3, Vector3, type World } from "guff";
import { navigation } from "guff/navigation";
import { openFiles } from "guff/node";
import * as recast from "recast-navigation";
import * as generators from "recast-navigation/generators";
import { bodyOf } from "../../src/navigation/body.js";
import { loadMesh } from "../../src/navigation/load-mesh.js";
import { bakeCaches } from "../../src/world/systems/bake.js";
import { openArenaFolder } from "../../test/support/real-data.js";
import { Runner } from "../../test/support/trips.js";

interface NavMeshQuery {
  computePath(from: Vec3, to: Vec3): { path: Vec3[] };
}

/** What is used of recast-navigation, whose own types do not resolve as Node resolves modules. */
interface Recast {
  init(this: void): Promise<void>;
  generateSoloNavMesh(
    this: void,
    positions: Float32Array,
    indices: Uint32Array,
    settings: object,
  ): { navMesh: unknown };
  NavMeshQuery: new (mesh: unknown, options: object) => NavMeshQuery;
}

const { init, generateSoloNavMesh, NavMeshQuery } = { ...recast, ...generators } as unknown as Recast;

const MAP = "oa_koth1";
const CHASERS = 200;
const [WARM_UP_TICKS, TICKS] = [300, 900];
/** The player turns up at another spawn this often, so that the chasers keep running. */
const TICKS_A_MOVE = 180;
const QUERIES = 1000;
const TARGETS = { tick: 4, load: 100 };

/** What walking alone costs: it finds no way, and avoids nobody. */
const Charger = defineEntity({
  name: "charger",
  body: { box: new Box3(new Vector3(-15 / 32, -0.75, -15 / 32), new Vector3(15 / 32, 1, 15 / 32)), solid: true },
  tick(self, step) {
    self.face(self.world.player.position);
    self.world.walk(self, { move: self.forward() }, step);
  },
});

/** In milliseconds. */
async function timed(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function report(name: string, milliseconds: number, { target = Infinity, note = "" } = {}): void {
  const verdict = target === Infinity ? note : `${milliseconds < target ? "under" : "OVER"} ${target} ms. ${note}`;
  console.log(`${name.padEnd(44)} ${milliseconds.toFixed(3).padStart(9)} ms  ${verdict}`);
  if (milliseconds >= target) process.exitCode = 1;
}

using files = await openFiles([openArenaFolder()]);
const baked: Record<string, Uint8Array> = {};
bakeCaches.set(files, { read: async () => undefined, write: async (path, bytes) => void (baked[path] = bytes) });
const { level } = await loadWorld(files, MAP);
let world!: World;
report("Build, with links", await timed(async () => (world = await loadWorld(files, MAP, { entities: [Runner] }))));

using shipped = await openFiles([baked]);
const size = `${Math.round(Object.values(baked)[0].length / 1000)} kB`;
const loading = await timed(() => loadMesh(level, shipped, bodyOf(level, Runner), () => {}));
report("Load the baked mesh", loading, { target: TARGETS.load, note: size });

await measureQueries();
await measureChase(world, Runner, `A tick of ${CHASERS} chasers, with their walking`, TARGETS.tick);
await measureChase(
  await loadWorld(files, MAP, { entities: [Runner, Charger] }),
  Charger,
  "The same, walking straight at the player",
);

async function measureQueries(): Promise<void> {
  await init();
  const { positions, indices } = level.triangles(Contents.solid | Contents.playerClip | Contents.monsterClip);
  const settings = {
    cs: 0.25,
    ch: 0.125,
    walkableRadius: 2,
    walkableHeight: 14,
    walkableClimb: 4,
    walkableSlopeAngle: 45.6,
  };
  let query!: NavMeshQuery;
  const building = await timed(() => {
    const { navMesh } = generateSoloNavMesh(positions, indices, settings);
    query = new NavMeshQuery(navMesh, { maxNodes: 8192 });
  });
  report("Build by recast-navigation, without links", building);

  // The peer has no links, so both get only the pairs that it can join.
  const paths = world.system(navigation);
  const random = new Random(1);
  const feet = (point: Vector3): Vector3 => point.clone().setY(point.y - 0.75);
  const pairs: Vector3[][] = [];
  while (pairs.length < QUERIES) {
    const ends = [0, 1].map(() => paths.randomPoint(random.pick(level.spawns).position)!);
    const end = query.computePath(feet(ends[0]), feet(ends[1])).path.at(-1);
    if (end && feet(ends[1]).distanceTo(end) < 1) pairs.push([...ends, ...ends.map(feet)]);
  }
  const racers = {
    "A path": () => pairs.forEach(([from, to]) => paths.findPath(from, to)),
    "A path by recast-navigation": () => pairs.forEach(([, , from, to]) => query.computePath(from, to)),
  };
  for (const [name, run] of Object.entries(racers)) {
    report(name, Math.min(await timed(run), await timed(run), await timed(run)) / QUERIES);
  }
}

async function measureChase(world: World, type: Definition, name: string, target = Infinity): Promise<void> {
  const { player } = world;
  const chasers = [];
  while (chasers.length < CHASERS) {
    const position = world.system(navigation).randomPoint(player.position)!;
    if (world.traceBox(position, position, player.box!).startSolid) continue;
    chasers.push(world.spawn(type as typeof Runner, { position }));
  }
  for (const chaser of type === Runner ? chasers : []) chaser.send("follow", player);
  const run = (ticks: number): void => {
    for (let tick = 0; tick < ticks; tick++) {
      if (world.ticks % TICKS_A_MOVE === 0) player.teleport(world.random.pick(level.spawns).position);
      world.tick({ moveY: 1, turnYaw: 0.03 });
    }
  };
  run(WARM_UP_TICKS);
  const ticking = await timed(() => run(TICKS));
  const running = chasers.filter(({ velocity }) => velocity.length() > 1).length;
  report(name, ticking / TICKS, { target, note: `${running} run at the end` });
}
