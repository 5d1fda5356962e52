import { expect, test } from "vitest";
import { clientAddress } from "../../src/net/server/client-address.js";

test.each([
  ["nowhere", "127.0.0.1", "203.0.113.7", "127.0.0.1"],
  ["this-computer", "::ffff:127.0.0.1", "192.0.2.1, 203.0.113.7", "203.0.113.7"],
  ["this-computer", "10.0.0.2", "203.0.113.7", "10.0.0.2"],
  ["this-network", "10.0.0.2", "203.0.113.7", "203.0.113.7"],
  ["this-network", "::ffff:198.51.100.4", "203.0.113.7", "198.51.100.4"],
  ["this-network", "::1", "unknown", "0:0:0:0::/64"],
  ["this-network", "127.0.0.1", "2001:0DB8::5:6:7:8", "2001:db8:0:0::/64"],
  ["nowhere", "2001:db8:0:1:2:3:4:5", undefined, "2001:db8:0:1::/64"],
])("with a proxy %s, %s forwarding %s is %s", (proxy: any, remoteAddress, forwarded, expected) => {
  const request: any = { socket: { remoteAddress }, headers: { "x-forwarded-for": forwarded } };
  expect(clientAddress(request, proxy)).toBe(expected);
});
