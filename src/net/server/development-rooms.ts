import type { Server } from "node:http";
import { GuffError } from "../../core/errors.js";
import { describeChoices } from "../../core/suggest.js";
import { listLevels } from "../../node/game-files.js";
import { openFiles } from "../../node/open-files.js";
import type { ProjectFolder } from "../../node/project/project-folder.js";
import { levelPathOf, listMaps } from "../../node/project/project-maps.js";
import { normalizePath } from "../../toolkit/files/paths.js";
import { importColyseus } from "./import-colyseus.js";
import { checkRoomOptions } from "./options.js";
import { loadRoomOptions } from "./project-game.js";
import { readRoomMap, type RoomMap } from "./room-map.js";
import { startRooms } from "./start-rooms.js";

/** A project's rooms inside a development server. */
export interface DevelopmentRooms {
  /** Answers the matchmaking requests and the upgrades that are emitted on it. */
  readonly http: Server;
  /** Whether a map that the rooms have loaded has been compiled anew since. */
  hasOldMap(): Promise<boolean>;
  stop(): Promise<void>;
}

/** `compile` gives the very build of a map's source that pages get, since both ends must agree on it. */
export async function startDevelopmentRooms(
  project: ProjectFolder,
  compile: (source: string) => Promise<Uint8Array>,
  log: (line: string) => void,
): Promise<DevelopmentRooms> {
  await importColyseus();
  const own = await loadRoomOptions(project);
  const sources = await listMaps(project);
  const files = await openFiles([project.assets]);
  const builds = new Map<string, Uint8Array>();

  // Every map is listed, and is compiled when it is first read: by a new room, or by a world that changes level.
  await files.mount([Object.fromEntries(sources.map((source) => [levelPathOf(source), ""]))]);
  const readFromDisk = files.read.bind(files);
  files.read = async (path) => {
    const source = sources.find((each) => normalizePath(levelPathOf(each)) === normalizePath(path));
    if (source === undefined) return readFromDisk(path);
    const bytes = builds.get(source) ?? (await compile(source));
    builds.set(source, bytes);
    return new Uint8Array(bytes);
  };
  const readMap = (map: string): Promise<RoomMap> => readRoomMap(files, map, own);

  async function hasOldMap(): Promise<boolean> {
    for (const [source, bytes] of builds) if ((await compile(source)) !== bytes) return true;
    return false;
  }

  try {
    const options = {
      ...own,
      map: own.map ?? onlyMap([...sources, ...listLevels(files).filter((path) => path.startsWith("maps/"))]),
    };
    checkRoomOptions(options);
    const rooms = await startRooms({ ...options, readMap, firstMap: await readMap(options.map), log });
    return { http: rooms.http, hasOldMap, stop: () => rooms.stop().finally(() => files.dispose()) };
  } catch (error) {
    files.dispose();
    throw error;
  }
}

function nameOf(map: string): string {
  return normalizePath(map).replace(/^maps\/|\.(bsp|map|glb|gltf)$/g, "");
}

function onlyMap(paths: readonly string[]): string {
  const names = [...new Set(paths.map(nameOf))];
  if (names.length === 1) return names[0];
  const advice = 'Name the one that rooms start in, in src/server.ts: export default { map: "NAME" }.';
  throw new GuffError("bad-server", `The project has ${names.length} maps. ${advice} ${describeChoices("", names)}`);
}
