import { lstat, realpath } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { GuffError } from "../../core/errors.js";
import { isOwnHost } from "../../node/addresses.js";

const LOOPBACK_ADDRESS = /^(::1|(::ffff:)?127\.\d+\.\d+\.\d+)$/;

/** Why a request is not from a page of this server on this computer, if it is not. */
export function strangerReason({ headers, socket }: IncomingMessage): string | undefined {
  if (!LOOPBACK_ADDRESS.test(socket.remoteAddress ?? ""))
    return "The editor works only on the computer that serves it.";
  const host = headers.host ?? (headers[":authority"] as string | undefined);
  if (!isOwnHost(host)) return "The editor works only at localhost or 127.0.0.1.";
  const { origin } = headers;
  const isOwnPage = origin === undefined || origin === `http://${host}` || origin === `https://${host}`;
  return isOwnPage ? undefined : "The editor answers only its own page.";
}

/** Where a path leads, once links are followed. Both it and that place must be in the project, and accepted. */
export async function locate(root: string, path: string, accepts: (path: string) => boolean): Promise<string> {
  const refuse = (reason: string): never => {
    throw new GuffError("file-refused", `The editor does not touch ${path}: ${reason}.`);
  };
  const realRoot = await realpath(root);
  const check = (place: string): string => {
    if (!isInside(realRoot, place)) refuse("it is outside the project");
    const parts = relative(realRoot, place).split(sep);
    if (parts.some(isPrivateName)) refuse("it is hidden, or belongs to a package");
    if (!accepts(parts.join("/"))) refuse("it is not a kind of file that the editor keeps");
    return place;
  };
  if (/\p{Cc}/u.test(path)) refuse("its name holds a control character");
  return check((await followLinks(check(resolve(realRoot, path)))) ?? refuse("it is a link that leads nowhere"));
}

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

export function isPrivateName(name: string): boolean {
  return name.startsWith(".") || /^(node_modules|package(-lock)?\.json|[tj]sconfig.*\.json)$/i.test(name);
}

/** Like `realpath`, for a file that may not exist yet. Undefined for a broken link. */
async function followLinks(path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(() => undefined);
  if (real) return real;
  if (await lstat(path).catch(() => undefined)) return undefined;
  const folder = await followLinks(dirname(path));
  return folder && join(folder, basename(path));
}
