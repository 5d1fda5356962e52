import type { IncomingMessage } from "node:http";
import { BlockList, isIP, isIPv6 } from "node:net";

/** Where a proxy may stand, whose word on a player's address is believed. */
export type ProxyPlace = "nowhere" | "this-computer" | "this-network";

const LOOPBACK = ["127.0.0.0/8", "::1/128"];
const PROXIES: Record<ProxyPlace, BlockList> = {
  nowhere: subnets([]),
  "this-computer": subnets(LOOPBACK),
  "this-network": subnets([...LOOPBACK, "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"]),
};

/** What tells one client from another: an IPv4 address, or the half of an IPv6 address that a household shares. */
export function clientAddress({ socket, headers }: IncomingMessage, proxy: ProxyPlace): string {
  const peer = socket.remoteAddress ?? "";
  // A proxy adds to the end of the list. What comes before is the client's own claim.
  const forwarded = String(headers["x-forwarded-for"]).split(",").at(-1)!.trim();
  const isForwarded = isIP(forwarded) !== 0 && PROXIES[proxy].check(peer, familyOf(peer));
  const address = (isForwarded ? forwarded : peer).replace(/^::ffff:(?=\d+\.)/i, "");
  return isIPv6(address) ? networkOf(address) : address;
}

function networkOf(ipv6: string): string {
  const [head, tail = []] = ipv6.split("::").map((part) => part.split(":").filter(Boolean));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => "0");
  const groups = [...head, ...zeros, ...tail].slice(0, 4);
  return `${groups.map((group) => parseInt(group, 16).toString(16)).join(":")}::/64`;
}

function subnets(ranges: readonly string[]): BlockList {
  const list = new BlockList();
  for (const [address, bits] of ranges.map((range) => range.split("/"))) {
    list.addSubnet(address, Number(bits), familyOf(address));
  }
  return list;
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIPv6(address) ? "ipv6" : "ipv4";
}
