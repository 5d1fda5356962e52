/** Gets a level's mesh for a body: baked, cached, built in a worker, or else built here in slices. */
import { bake, type Files, type Level } from "../world/public.js";
import type { WalkingBody } from "./body.js";
import { Mesh, type MeshData } from "./mesh.js";
import type { PreparedMesh } from "./navigator.js";

/** Raise it with any change to `build/`, to `crossing.ts` or to the walker that gives another mesh. */
const VERSION = 3;

export async function loadMesh(
  level: Level,
  files: Files,
  body: WalkingBody,
  onProgress: (fraction: number) => void,
): Promise<PreparedMesh> {
  const make = async (): Promise<Uint8Array> => {
    const { runBuild } = await import("./run-build.js");
    return new TextEncoder().encode(JSON.stringify(await runBuild(level, files, body, onProgress)));
  };
  const bytes = await bake(level, files, { name: "navigation", variant: body, version: VERSION, make });
  const mesh = new Mesh(JSON.parse(new TextDecoder().decode(bytes)) as MeshData);
  onProgress(1);
  return { mesh, body, stamp: `${level.hash.slice(0, 6)}.${bytes.length.toString(36)}` };
}
