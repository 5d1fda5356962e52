import { expect, test } from "vitest";
import { frameOf } from "../../src/net/server/link-frame.js";

// The heads for 256 and 65,536 bytes are RFC 6455's own examples.
test.each([
  [125, "827d"],
  [126, "827e007e"],
  [256, "827e0100"],
  [65_535, "827effff"],
  [65_536, "827f0000000000010000"],
])("a frame of %i bytes begins with %s", (length, head) => {
  const packet = Buffer.alloc(length - 2, "abc");
  expect(frameOf(17, 0, packet).toString("hex")).toBe(`${head}1100${packet.toString("hex")}`);
});
