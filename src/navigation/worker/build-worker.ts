import { loadLevel, openFiles } from "guff/quake3";
import { serveBuild } from "./serve-build.js";

serveBuild(async ({ path, bytes }: { path: string; bytes: Uint8Array }) =>
  loadLevel(await openFiles([{ [path]: bytes }]), path),
);
