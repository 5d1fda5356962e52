// Which of a folder's files belong to a game, and which to its author alone. Servers, builds and watchers all ask here.

import { basename, isAbsolute } from "node:path";
import type { Files } from "../toolkit/files/types.js";

/** Matches a path by its extension, in any letter case. */
function endsIn(extensions: string): RegExp {
  return new RegExp(`\\.(${extensions.trim().split(/\s+/).join("|")})$`, "i");
}

export const IMAGE = endsIn("tga jpe?g png bmp webp avif gif ktx2");
export const SOUND = endsIn("wav ogg oga opus mp3 m4a aac flac weba");
export const MODEL = endsIn("md3 3ds glb gltf");
const MODEL_PART = endsIn("skin bin");

const ART_SOURCE = endsIn(`
  psd psb pdd xcf xcf\\.(gz|bz2|xz) kra ora sai2? pdn procreate aseprite pyxel pxo afphoto afdesign sketch
  blend\\d* blend@ max c4d hip(lc|nc)? ztl zpr skp wings bbmodel spp sbs ptex
  aup3? aup3-(wal|shm) flp als rpp rpp-bak reapeaks cpr ptx sesx mmpz? asd pkf sfk`);
const LEVEL_SOURCE = endsIn("map lin pts prt srf rmf jmf layout\\.json");
const BACKUP = endsIn("bak\\d* backup old orig rej tmp temp sw[a-p] autosave crdownload");
const SECRET = endsIn("env pem p12 pfx ppk keystore kdbx");
const SSH_KEY = /(^|\/)id_(rsa|dsa|ecdsa|ed25519)$/;
const PRIVATE_FOLDER = /(^|\/)(autosave|backups?|__macosx|[^/]+\.(logicx|band))\//i;
/** What text editors, office programs and Windows leave beside a file. */
const LEFTOVER = /~$|(^|\/)(#[^/]*#|~\$[^/]*|thumbs\.db|desktop\.ini)$/i;

/** Whether a file, or a folder that it is in, has a name that starts with a dot. */
export function isHidden(path: string): boolean {
  return /(^|\/)\./.test(path);
}

/** Whether a file is its author's alone: hidden, a backup, a secret, or the source of a picture, sound, model or level. */
export function isPrivate(path: string): boolean {
  const kinds = [ART_SOURCE, LEVEL_SOURCE, BACKUP, SECRET, SSH_KEY, PRIVATE_FOLDER, LEFTOVER];
  return isHidden(path) || kinds.some((kind) => kind.test(path));
}

/** Whether a file is a link to a private one. */
export function leadsToPrivate({ target }: { target?: string }): boolean {
  if (target === undefined) return false;
  // Games are installed in hidden folders such as ~/.q3a, so outside the game only the file's own name counts.
  return isPrivate(target.startsWith("../") || isAbsolute(target) ? basename(target) : target);
}

/** Whether a file is an image, a sound, a model or a part of one. */
export function isMedia(path: string): boolean {
  return [IMAGE, SOUND, MODEL, MODEL_PART].some((kind) => kind.test(path));
}

export function isGltf(path: string): boolean {
  return /\.gl(b|tf)$/i.test(path);
}

/** Whether a path among a game's files is that of a glTF level. Outside `maps/` such a file is a model. */
export function isGltfLevel(path: string): boolean {
  return /^maps\//i.test(path) && isGltf(path) && !isPrivate(path);
}

/** The paths of all levels. A `.bsp` counts outside `maps/` too, since people point at the maps folder itself. */
export function listLevels(files: Pick<Files, "list">): string[] {
  return files.list().filter((path) => path.endsWith(".bsp") || isGltfLevel(path));
}

/** Whether a folder that holds this file mounts it as an archive. */
export function isMountedPk3(path: string): boolean {
  return /^[^/]+\.pk3$/i.test(path);
}
