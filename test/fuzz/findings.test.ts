import { expect, test } from "vitest";
import { Client } from "../../src/net/client/client.js";
import { fingerprintMessages } from "../../src/net/messages.js";
import { openFiles } from "../../src/node/open-files.js";
import { gltfFiles } from "../toolkit/models/samples.js";
import { bytesOf, tappedLink } from "./target.js";
import { gltf } from "./targets/assets.js";

// Vitest fails a run in which a rejection goes unhandled.
test("a glTF with two faults is refused once", async () => {
  const json = JSON.parse(gltfFiles()["art/mover.gltf"]);
  json.accessors[1].byteOffset = 1000;
  json.animations[2].channels = null;
  await expect(gltf().read(bytesOf(JSON.stringify(json)), 0)).rejects.toMatchObject({ code: "bad-model" });
  await new Promise((resolve) => setTimeout(resolve));
});

const json = (packet) => bytesOf(`\0${JSON.stringify(packet)}`);
const LEVEL = { kind: "level", map: "a", fingerprint: "", messages: fingerprintMessages(), epoch: 1, seat: 1 };

test.each([
  [{ kind: "message", name: "unheard of", value: 1 }, "unknown-message"],
  [{ kind: "message" }, "bad-packet"],
  [{ kind: "seats", seats: [null] }, "bad-packet"],
  [LEVEL, "bad-packet"],
  [{ kind: "dropped", code: {} }, "bad-packet"],
])("a client that hears %j closes with %s", async (packet, code) => {
  const link = tappedLink();
  const codes = [];
  new Client(link, { files: await openFiles([]) }).on("closed", (error) => codes.push(error.code));
  link.hear(json({ ...LEVEL, tickRate: 60, snapshotTicks: 3 }));
  link.hear(json(packet));
  expect(codes).toEqual([code]);
});
