import { isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";

export const LOOPBACK = "127.0.0.1";
const LOOPBACK_NAMES = ["localhost", LOOPBACK, "[::1]"];
const EVERY_ADDRESS = ["0.0.0.0", "::"];

/**
 * Whether a Host header names loopback, or the very address that the request came to. Any other name is a site that
 * has pointed its DNS here. The port is free, so that forwarding it works.
 */
export function isOwnHost(header = "", localAddress = LOOPBACK): boolean {
  const name = header.toLowerCase().replace(/:\d+$/, "");
  return LOOPBACK_NAMES.includes(name) || name === hostName(localAddress);
}

/** Where this computer, and where others, reach a server that listens at an address. */
export function urlsOf(
  address: string,
  port: number,
  interfaces = networkInterfaces,
): { url: string; networkUrls: string[] } {
  const urlOf = (host: string): string => `http://${hostName(host)}:${port}/`;
  if (!EVERY_ADDRESS.includes(address)) {
    const isLoopback = /^(127\.|\[::1\])/.test(hostName(address));
    return { url: urlOf(address), networkUrls: isLoopback ? [] : [urlOf(address)] };
  }
  const cards = Object.values(interfaces()).flatMap((list) => list ?? []);
  const outward = cards.filter(({ internal, family }) => !internal && family === "IPv4");
  return { url: urlOf(LOOPBACK), networkUrls: outward.map((card) => urlOf(card.address)) };
}

/** An address as a URL writes it. An IPv6 socket reports an IPv4 address behind a prefix. */
function hostName(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)/, "");
  return isIPv6(plain) ? `[${plain}]` : plain;
}
